use std::fmt;

/// An index from 0 up to a graph's number of nodes: a `usize`, or your own type around one.
pub trait Node: Copy + From<usize> + Into<usize> {}

impl<N: Copy + From<usize> + Into<usize>> Node for N {}

/// What joins two nodes. Every kind is one step, in both directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// The two touch. Only this kind can be blocked.
    Border,
    /// A way over a gap, such as a strait.
    Crossing,
    /// A road.
    Road,
}

impl LinkKind {
    /// `border`, `crossing` or `road`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Border => "border",
            Self::Crossing => "crossing",
            Self::Road => "road",
        }
    }
}

impl fmt::Display for LinkKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Two different nodes, in the order last written, and what joins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Link<N = usize> {
    /// The end written first.
    pub a: N,
    /// The end written second.
    pub b: N,
    /// What joins them.
    pub kind: LinkKind,
}

/// Each link, once from either end.
///
/// This graph of petgraph's gives neighbours in the order added. `Graph` gives the newest first and splits
/// them by direction, and `Csr` sorts them.
pub(crate) type Adjacency = petgraph::adj::List<(), usize>;
