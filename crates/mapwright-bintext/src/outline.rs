//! Where each value of a compiled bin stands in its text.

use std::ops::Range;

use mapwright_container::NameHash;
use mapwright_container::prop::Type;

use crate::Document;

/// The objects of a text as a tree, to get from an offset in the bin to the words that made it.
///
/// The records of a patch are not in it.
#[derive(Clone, Debug)]
pub struct Outline {
    pub(crate) document: Document<'static>,
    /// In the order of the text, which is that of the bin.
    pub(crate) marks: Vec<Mark>,
    /// Where the first object starts in the bin.
    pub(crate) base: u64,
    pub(crate) entries: Range<usize>,
}

/// What a [`Node`] is to the one around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// An object of `entries`.
    Object,
    /// The value of a field.
    Field,
    /// The key of a map's entry.
    Key,
    /// An item of a list or an option, or the value of a map's entry.
    Item,
}

/// A range of the text in half the room.
pub(crate) type Stretch = [u32; 2];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) role: Role,
    pub(crate) ty: Type,
    /// Counted from the first object.
    pub(crate) offset: u32,
    /// An object is its own parent.
    pub(crate) parent: u32,
    /// The index after the last mark within it.
    pub(crate) end: u32,
    pub(crate) name: NameHash,
    pub(crate) class: NameHash,
    pub(crate) name_at: Stretch,
    pub(crate) type_at: Stretch,
    pub(crate) value_at: Stretch,
}

/// One value of an [`Outline`]. Its ranges count in the [`Document`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    outline: &'a Outline,
    index: usize,
}

impl Outline {
    /// The text.
    pub fn document(&self) -> &Document<'static> {
        &self.document
    }

    /// The word `entries`, or the first top field of a text without it.
    pub fn entries(&self) -> Range<usize> {
        self.entries.clone()
    }

    /// The objects in order.
    pub fn objects(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.siblings(0..self.marks.len())
    }

    /// Every value in order, each before those within it.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        (0..self.marks.len()).map(|index| Node { outline: self, index })
    }

    /// The value that starts at that offset of the bin, or else the last before it. `None` within the header.
    pub fn at(&self, offset: u64) -> Option<Node<'_>> {
        let offset = offset.checked_sub(self.base)?;
        let index = self.marks.partition_point(|mark| u64::from(mark.offset) <= offset).checked_sub(1)?;
        Some(Node { outline: self, index })
    }

    fn siblings(&self, within: Range<usize>) -> impl Iterator<Item = Node<'_>> + Clone {
        let inside = move |index: usize| (index < within.end).then_some(index);
        let indexes =
            std::iter::successors(inside(within.start), move |at| inside(self.marks[*at].end as usize));
        indexes.map(|index| Node { outline: self, index })
    }
}

impl<'a> Node<'a> {
    /// What it is to the value around it.
    pub fn role(self) -> Role {
        self.mark().role
    }

    /// Its type. That of an object is an embed.
    pub fn ty(self) -> Type {
        self.mark().ty
    }

    /// A field's name or an object's path.
    pub fn name(self) -> Option<NameHash> {
        matches!(self.role(), Role::Object | Role::Field).then_some(self.mark().name)
    }

    /// The class of an object or a structure.
    pub fn class(self) -> Option<NameHash> {
        Some(self.mark().class).filter(|class| class.0 != 0)
    }

    /// Where a field's name or an object's path is written. It is empty for other values.
    pub fn name_range(self) -> Range<usize> {
        range(self.mark().name_at)
    }

    /// Where a field's type is written. It is empty for other values.
    pub fn type_range(self) -> Range<usize> {
        range(self.mark().type_at)
    }

    /// A field's type as it is written.
    pub fn type_text(self) -> &'a str {
        &self.outline.document.as_str()[self.type_range()]
    }

    /// Where the value is written, up to its closing brace if it has one.
    pub fn value_range(self) -> Range<usize> {
        range(self.mark().value_at)
    }

    /// Where the class of an object or a structure is written.
    pub fn class_range(self) -> Option<Range<usize>> {
        let start = self.class().map(|_| self.value_range().start)?;
        Some(start..start + self.text().find([' ', '\t', '\r', '{'])?)
    }

    /// The value as it is written.
    pub fn text(self) -> &'a str {
        &self.outline.document.as_str()[self.value_range()]
    }

    /// The value around it.
    pub fn parent(self) -> Option<Self> {
        (self.role() != Role::Object).then_some(Self { index: self.mark().parent as usize, ..self })
    }

    /// Its fields or items, or a map's keys and values in turn.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.outline.siblings(self.index + 1..self.mark().end as usize)
    }

    /// Its first field of that name.
    pub fn field(self, name: &str) -> Option<Self> {
        let name = NameHash::of(name);
        self.children().find(|child| child.name() == Some(name))
    }

    fn mark(self) -> &'a Mark {
        &self.outline.marks[self.index]
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.mark().fmt(f)
    }
}

pub(crate) fn stretch(range: Range<usize>) -> Stretch {
    [range.start as u32, range.end as u32]
}

fn range([start, end]: Stretch) -> Range<usize> {
    start as usize..end as usize
}
