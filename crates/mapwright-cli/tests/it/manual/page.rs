//! Finds the Markdown files, and takes them apart.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

#[derive(Default)]
pub(super) struct Page {
    /// Its path from the top of the checkout, with `/` on every platform.
    pub(super) name: String,
    pub(super) blocks: Vec<Block>,
    /// The code in running text.
    pub(super) spans: Vec<String>,
    pub(super) headings: Vec<String>,
    /// The targets of links and images.
    pub(super) links: Vec<String>,
}

pub(super) struct Block {
    /// What follows the opening fence.
    pub(super) info: String,
    pub(super) text: String,
}

pub(super) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The checkout's files, without hidden ones and what builds leave behind.
pub(super) fn files() -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), vec![root().to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with('.') || ["corpus", "dist", "node_modules", "target"].contains(&name.as_str())
            {
                continue;
            }
            if entry.file_type().unwrap().is_dir() { &mut folders } else { &mut files }.push(entry.path());
        }
    }
    files.sort();
    files
}

pub(super) fn all() -> Vec<Page> {
    let read = |path: &PathBuf| {
        let name = path.strip_prefix(root()).unwrap().to_str().unwrap().replace('\\', "/");
        Page::parse(&name, &fs::read_to_string(path).unwrap())
    };
    files().iter().filter(|path| path.extension().is_some_and(|ending| ending == "md")).map(read).collect()
}

impl Page {
    pub(super) fn parse(name: &str, markdown: &str) -> Self {
        let mut page = Self { name: name.to_owned(), ..Self::default() };
        let (mut info, mut text) = (String::new(), String::new());
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(fence))) => {
                    (info, text) = (fence.into_string(), String::new());
                }
                Event::Start(Tag::CodeBlock(_) | Tag::Heading { .. }) => (info, text) = Default::default(),
                Event::End(TagEnd::CodeBlock) => {
                    page.blocks.push(Block { info: info.clone(), text: text.clone() })
                }
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Code(code) => {
                    text.push_str(&code);
                    page.spans.push(code.into_string());
                }
                Event::Text(more) => text.push_str(&more),
                _ => {}
            }
        }
        page
    }
}

#[test]
fn the_pages_of_every_folder_are_found() {
    let pages = all();
    for name in ["README.md", "CHANGELOG.md", "docs/codes.md", "crates/mapwright-cli/README.md"] {
        assert!(pages.iter().any(|page| page.name == name), "{name}");
    }
}
