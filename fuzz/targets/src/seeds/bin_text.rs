use mapwright::league::{Limits, Names, print_text};

const TYPOS: &str = r#"type: string = 'PTCH', version: u32 = 3
entries: map[hash,embed] = {
    "Sun" = MapSunPropertes {
        sunColour: vec4 = { 0,5, 1, +1 }
        a: float = 0.5f; // half
        b: list[string] = { “c”, "d\e.tex", '\ud83d\ude00\x41' }
        c: option[f32] = { -nan(0x1) }
        c: map[hash,pointer] = { 0x0123456789abcdef = null
    }
}
patches: map[hash,embed] = { 0x1 = patch { value: bool = True, path: string = "a" } }
deleted: list[hash] = { "Moon" }
"#;

/// Small bins with their texts, and a text with typos in two encodings.
pub(crate) fn texts() -> Vec<Vec<u8>> {
    let bins = super::league::bins();
    let printed =
        bins.iter().filter_map(|bin| print_text("a.bin", bin, Names::new(), &Limits::default()).ok());
    let wide = format!("\u{feff}{TYPOS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    printed.map(String::into_bytes).chain([TYPOS.into(), wide]).chain(bins.clone()).collect()
}
