//! Input past a limit is an error that names it, and input full of faults stays cheap.

use mapwright_bintext::{Error, Limits, Names, compile_with_outline};

use crate::{bin_of, compile, with_fields};

fn nested(depth: usize) -> String {
    with_fields(&("a: embed = S { ".repeat(depth - 1) + &"}".repeat(depth - 1)))
}

fn limit_of<T>(result: Result<T, Error>) -> Option<&'static str> {
    if let Err(Error::Limit(limit)) = result { limit.name } else { None }
}

#[test]
fn each_limit_is_named() {
    let passed =
        |text: &str, limits: &Limits| limit_of(compile_with_outline("a.py", text.as_bytes(), limits));
    let mut limits = Limits::default();
    assert_eq!(
        [64, 65, 100_000].map(|depth| passed(&nested(depth), &limits)),
        [None, Some("max_depth"), Some("max_depth")]
    );
    limits.max_text_values = 10;
    assert_eq!([10, 11].map(|depth| passed(&nested(depth), &limits)), [None, Some("max_text_values")]);
    limits.max_text_bytes = 500;
    assert_eq!(passed(&nested(30), &limits), Some("max_text_bytes"));
    assert_eq!(
        limit_of(mapwright_bintext::print(&bin_of(nested(30)), &Names::new(), &limits)),
        Some("max_text_bytes")
    );
}

#[test]
fn a_structure_holds_65535_fields() {
    let fields =
        |count: u32| with_fields(&(0..count).map(|name| format!("{name:#x}:u8=1,")).collect::<String>());
    bin_of(fields(65_535));
    assert!(compile(fields(65_536)).findings[0].message.contains("65,535 fields"));
}

#[test]
fn very_many_faults_are_cut_off_or_counted() {
    let errors = compile(with_fields(&format!("a: list[bool] = {{ {} }}", "True,".repeat(5000)))).findings;
    assert!(errors.len() == 1000 && errors[999].message.contains("not read"));
    let warnings = compile(with_fields(&"a: u8 = 1\n".repeat(5001))).findings;
    assert_eq!(warnings.iter().map(|finding| 1 + finding.omitted).sum::<usize>(), 5000);
}
