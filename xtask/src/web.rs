//! The npm package, and the page that checks whatever is dropped on it.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use mapwright_render::viewer;
use serde_json::Value;
use wasm_bindgen_cli_support::Bindgen;

use crate::published::LICENSES;
use crate::shell::{cargo, empty_folder, root, run, target};
use crate::{Result, VERSION, notices};

const TARGET: &str = "wasm32-unknown-unknown";

/// Writes the package to `target/web`, and the page to `target/web/page`.
pub(crate) fn build() -> Result {
    let (script, wasm) = module()?;
    let out = empty_folder(target().join("web"))?;
    let mut manifest: Value = serde_json::from_str(&read("js/package.json")?)?;
    manifest["version"] = VERSION.into();
    fs::write(out.join("package.json"), format!("{manifest:#}\n"))?;
    fs::write(out.join("mapwright.js"), script.clone() + &read("js/exports.js")?)?;
    fs::write(out.join("mapwright.wasm"), &wasm)?;
    fs::copy(own("js/mapwright.d.ts"), out.join("mapwright.d.ts"))?;
    fs::copy(root().join("docs/javascript.md"), out.join("README.md"))?;
    for name in LICENSES {
        fs::copy(root().join(name), out.join(name))?;
    }
    let notices = notices::of("mapwright-web", TARGET)?;
    fs::write(out.join(notices::FILE), &notices)?;

    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&wasm)?;
    let gzipped = gzip.finish()?;
    fs::create_dir(out.join("page"))?;
    fs::write(out.join("page/index.html"), page(&script, &gzipped, &notices)?)?;
    let [whole, small] = [wasm.len(), gzipped.len()].map(|bytes| bytes / 1000);
    eprintln!("wrote {}: the module has {whole} kB, or {small} kB gzipped", out.display());
    Ok(())
}

/// The script that calls the module, and the module.
fn module() -> Result<(String, Vec<u8>)> {
    // The crate is a plain library for everything else, so that no other build links it twice.
    let build =
        format!("rustc --locked --package mapwright-web --profile web --target {TARGET} --crate-type cdylib");
    run(&mut cargo(&build))?;
    let mut bound = Bindgen::new()
        .input_path(target().join(TARGET).join("web/mapwright_web.wasm"))
        .no_modules(true)?
        .remove_name_section(true)
        .generate_output()?;
    let glue = format!("function newBinding() {{\n{}\nreturn wasm_bindgen;\n}}\n\n", bound.js());
    Ok((glue + &read("js/call.js")? + "\n", bound.wasm_mut().emit_wasm()))
}

/// One file, so that it also works from a disk, and so that its policy of no requests binds the worker too.
fn page(script: &str, gzipped: &[u8], notices: &str) -> Result<String> {
    let scripts = ["dropped", "checker", "page"].map(|name| read(&format!("page/{name}.js")));
    let parts = [
        ("styles", viewer::STYLES.to_owned() + &read("page/page.css")?),
        ("viewer", viewer::MARKUP.to_owned()),
        ("version", VERSION.to_owned()),
        ("notices", notices.replace('&', "&amp;").replace('<', "&lt;")),
        ("worker", script.to_owned() + &read("page/worker.js")?),
        ("script", viewer::SCRIPT.to_owned() + &scripts.into_iter().collect::<Result<String>>()?),
        ("module", BASE64_STANDARD.encode(gzipped)),
    ];
    let fill = |page: String, (name, part): (&str, String)| page.replace(&format!("<!-- {name} -->"), &part);
    Ok(parts.into_iter().fold(read("page/index.html")?, fill))
}

fn own(name: &str) -> PathBuf {
    root().join("crates/mapwright-web").join(name)
}

fn read(name: &str) -> Result<String> {
    Ok(fs::read_to_string(own(name))?)
}
