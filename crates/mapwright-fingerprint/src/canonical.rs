use std::fmt::{self, Write};

/// A JSON value whose [`Display`](fmt::Display) is its one canonical text.
///
/// The text has no white space, keys are sorted by UTF-16 code units, and numbers and strings are
/// written as JavaScript writes them. Apart from [`Undefined`](Self::Undefined), that is RFC 8785.
///
/// Writing recurses once for each level of nesting, so cap the depth of a value from a stranger.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Canonical<'a> {
    /// `null`.
    Null,
    /// The bare word `undefined`. It is not JSON, but a JavaScript writer can emit it.
    Undefined,
    /// `true` or `false`.
    Bool(bool),
    /// A number. One that is not finite is written as `null`.
    Number(f64),
    /// A string.
    Text(&'a str),
    /// A list, in its own order.
    List(Vec<Self>),
    /// An object, in any order. Its keys should be distinct.
    Object(Vec<(&'a str, Self)>),
}

impl<'a> Canonical<'a> {
    /// An object of the fields that have a value.
    pub fn object(fields: impl IntoIterator<Item = (&'a str, Option<Self>)>) -> Self {
        Self::Object(fields.into_iter().filter_map(|(key, value)| Some((key, value?))).collect())
    }

    /// A list of strings, sorted as keys are.
    pub fn sorted(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut texts: Vec<&str> = texts.into_iter().collect();
        texts.sort_by(|a, b| a.encode_utf16().cmp(b.encode_utf16()));
        texts.into_iter().collect()
    }
}

impl fmt::Display for Canonical<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined => f.write_str("undefined"),
            Self::Bool(flag) => f.write_str(if *flag { "true" } else { "false" }),
            Self::Number(number) if number.is_finite() => {
                f.write_str(ryu_js::Buffer::new().format_finite(*number))
            }
            Self::Null | Self::Number(_) => f.write_str("null"),
            Self::Text(text) => write_string(f, text),
            Self::List(members) => write_joined(f, ['[', ']'], members, |f, member| member.fmt(f)),
            Self::Object(fields) => {
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
                write_joined(f, ['{', '}'], &fields, |f, (key, value)| {
                    write_string(f, key)?;
                    f.write_char(':')?;
                    value.fmt(f)
                })
            }
        }
    }
}

fn write_joined<T>(
    f: &mut fmt::Formatter<'_>,
    [open, close]: [char; 2],
    members: &[T],
    write: impl Fn(&mut fmt::Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    f.write_char(open)?;
    for (place, member) in members.iter().enumerate() {
        if place > 0 {
            f.write_char(',')?;
        }
        write(f, member)?;
    }
    f.write_char(close)
}

fn write_string(f: &mut fmt::Formatter<'_>, mut text: &str) -> fmt::Result {
    f.write_char('"')?;
    while let Some(at) = text.bytes().position(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
        f.write_str(&text[..at])?;
        match text.as_bytes()[at] {
            b'"' => f.write_str("\\\""),
            b'\\' => f.write_str("\\\\"),
            0x08 => f.write_str("\\b"),
            b'\t' => f.write_str("\\t"),
            b'\n' => f.write_str("\\n"),
            0x0c => f.write_str("\\f"),
            b'\r' => f.write_str("\\r"),
            control => write!(f, "\\u{control:04x}"),
        }?;
        text = &text[at + 1..];
    }
    f.write_str(text)?;
    f.write_char('"')
}

impl From<bool> for Canonical<'_> {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<f64> for Canonical<'_> {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<'a> From<&'a str> for Canonical<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a, T: Into<Canonical<'a>>> FromIterator<T> for Canonical<'a> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        Self::List(members.into_iter().map(Into::into).collect())
    }
}
