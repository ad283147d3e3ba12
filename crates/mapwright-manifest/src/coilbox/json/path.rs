use std::fmt;

/// The way from the top of a file to a value. It lives on the stack and is only spelt out for a finding.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    /// A place in a list, and the name by which the author knows that entry.
    Index(&'a Path<'a>, usize, Option<&'a str>),
}

impl Path<'_> {
    pub(crate) fn key<'a>(&'a self, key: &'a str) -> Path<'a> {
        Path::Key(self, key)
    }

    pub(crate) fn index(&self, index: usize) -> Path<'_> {
        Path::Index(self, index, None)
    }

    /// The path with nothing cut short, as a finding's data has it.
    pub(crate) fn exact(&self) -> String {
        format!("{self:#}")
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Root => f.write_str("the top level"),
            Self::Key(Self::Root, key) => f.write_str(key),
            Self::Key(parent, key) => {
                parent.fmt(f)?;
                write!(f, ".{key:.120}")
            }
            Self::Index(parent, index, label) => {
                parent.fmt(f)?;
                match label {
                    Some(label) if f.alternate() => write!(f, "[{index}] (\"{label}\")"),
                    Some(label) => write!(f, "[{index}] ({})", mapwright_diagnostic::quote(label)),
                    None => write!(f, "[{index}]"),
                }
            }
        }
    }
}
