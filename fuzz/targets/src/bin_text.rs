//! ritobin text.

use mapwright::diagnostic::apply_edits;
use mapwright::league::{Limits, Names, compile_text, print_text};

/// A text to compile, or a bin to print. Either way the bin must come back from its text.
pub fn bin_text(input: &[u8]) {
    let limits = Limits::default();
    let compile = |text: &[u8]| compile_text("a.py", text, &limits);
    let print = |bin: &[u8]| print_text("a.bin", bin, Names::new(), &limits);
    let comes_back = |bin: &[u8], text: &str| {
        assert!(!text.contains(|letter: char| letter.is_control() && letter != '\n'));
        let again = compile(text.as_bytes()).expect("it is within the limits").value.expect("it compiles");
        assert_eq!(again != bin, text.contains("\n# Note: "), "{text}");
    };
    if let Ok(text) = print(input) {
        return comes_back(input, &text);
    }
    let Ok(checked) = compile(input) else { return };
    assert_eq!(checked.value.is_some(), checked.is_ok());
    for finding in &checked.findings {
        assert!(finding.place.span().is_some() && !finding.help.is_empty(), "{finding}");
        assert!(finding.fixes.iter().all(|fix| apply_edits(input, &fix.edits).is_some()), "{finding}");
    }
    if let Some(bin) = checked.value {
        let text = print(&bin).expect("what was compiled can be printed");
        assert!(!text.contains("\n# Note: "));
        comes_back(&bin, &text);
    }
}
