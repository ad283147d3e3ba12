use mapwright_coilbox::{Error, Limits, MANIFEST};
use mapwright_diagnostic::{Finding, quote};
use mapwright_source::{File, Memory, Source};

use super::Mended;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// The reader meets names in two stages: the two images, and then all other files.
const STAGES: usize = 2;

/// Takes a byte order mark off `map.json`, and respells each file name there that differs from one file's
/// only by `./`, letter case or Unicode form.
pub fn coilbox(source: &dyn Source, limits: &Limits) -> Result<Mended, Error> {
    let mut mended = Mended::default();
    let mut manifest = source.read(MANIFEST, limits.manifest.max_bytes as u64)?.into_owned();
    if manifest.starts_with(BYTE_ORDER_MARK) {
        manifest.drain(..BYTE_ORDER_MARK.len());
        mended.record(MANIFEST, "removed the byte order mark");
    }
    for _ in 0..STAGES {
        let draft = Draft { source, changed: Memory::new().with(MANIFEST, manifest.as_slice()) };
        let findings = mapwright_coilbox::read(&draft, limits)?.report.findings;
        let Some(respelt) = respell(&manifest, &findings, &mut mended) else { break };
        manifest = respelt;
    }
    if !mended.fixes.is_empty() {
        mended.files.insert(MANIFEST, manifest);
    }
    Ok(mended)
}

/// The manifest with every name for which the reader found the one file that it can mean, if there is any.
fn respell(manifest: &[u8], findings: &[Finding], mended: &mut Mended) -> Option<Vec<u8>> {
    let cure = |finding: &'_ Finding| {
        let span = finding.place.span().filter(|_| finding.place.file == MANIFEST)?;
        let [typed, found] = ["file", "found"].map(|key| finding.get(key)?.as_str().map(String::from));
        Some((span.bytes.clone(), typed?, found?))
    };
    let mut cures: Vec<_> = findings.iter().filter_map(cure).collect();
    cures.sort_by_key(|(bytes, ..)| bytes.start);
    cures.dedup_by_key(|(bytes, ..)| bytes.start);

    let (mut respelt, mut copied) = (Vec::new(), 0);
    for (bytes, typed, found) in &cures {
        respelt.extend_from_slice(&manifest[copied..bytes.start]);
        respelt.extend_from_slice(serde_json::Value::from(found.as_str()).to_string().as_bytes());
        copied = bytes.end;
        mended.record(MANIFEST, format!("changed {} to {}", quote(typed), quote(found)));
    }
    respelt.extend_from_slice(&manifest[copied..]);
    (!cures.is_empty()).then_some(respelt)
}

/// A package as it will be once some of its files are replaced.
struct Draft<'a> {
    source: &'a dyn Source,
    changed: Memory,
}

impl Source for Draft<'_> {
    fn names(&self) -> &[String] {
        self.source.names()
    }

    fn contains(&self, name: &str) -> bool {
        self.source.contains(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, mapwright_source::Error> {
        if self.changed.contains(name) { self.changed.open(name) } else { self.source.open(name) }
    }
}
