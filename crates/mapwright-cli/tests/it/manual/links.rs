//! Every link within the checkout leads to a file, and to a heading if it names one.

use super::page::{self, Page, root};

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let is_kept = |character: &char| character.is_alphanumeric() || matches!(character, '-' | '_');
    heading.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect()
}

fn leads_somewhere(link: &str, from: &Page, pages: &[Page]) -> bool {
    let (path, wanted) = link.split_once('#').unwrap_or((link, ""));
    let mut steps: Vec<&str> = from.name.split('/').collect();
    if !path.is_empty() {
        steps.pop();
        for step in path.split('/') {
            if step != ".." {
                steps.push(step);
            } else if steps.pop().is_none() {
                return false;
            }
        }
    }
    let name = steps.join("/");
    match pages.iter().find(|page| page.name == name) {
        Some(page) => wanted.is_empty() || page.headings.iter().any(|heading| anchor(heading) == wanted),
        None => wanted.is_empty() && root().join(name).exists(),
    }
}

#[test]
fn no_link_is_broken() {
    let pages = page::all();
    let mut broken = Vec::new();
    for page in &pages {
        // A colon marks an address on the web, or a Rust path that rustdoc checks.
        let local = page.links.iter().filter(|link| !link.contains(':'));
        let wrong = local.filter(|link| !leads_somewhere(link, page, &pages));
        broken.extend(wrong.map(|link| format!("{}: {link}", page.name)));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let pages = [Page::parse("docs/page.md", "## 1. Use `check --fix`")];
    let links = ["#1-use-check---fix", "../Cargo.toml", "page.md#use", "gone.md"];
    assert_eq!(links.map(|link| leads_somewhere(link, &pages[0], &pages)), [true, true, false, false]);
}
