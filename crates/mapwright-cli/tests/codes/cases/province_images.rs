//! `trace --lint`, and its table of colours.

use super::Case;
use crate::input::Input;
use crate::picture::Picture;

const TABLE: &str = "definition.csv";
const ROWS: [&str; 4] = ["1;200;0;0;Alder\n", "2;0;200;0;Birch\n", "3;200;200;0;Cedar\n", "4;100;0;0;Dale\n"];

pub(super) const CASES: &[Case] = &[
    ("color-table", || pair().edit(TABLE, "0;200;0", "0;256;0")),
    ("color-table-empty", || linted(blocks("AB"), 0)),
    ("color-table-encoding", || {
        pair()
            .change(TABLE, |table| table.extend(b"3;200;200;0;S\xf8by\n"))
            .file("provinces.png", blocks("ABC").png())
    }),
    ("id-listed-twice", || pair().edit(TABLE, "2;0", "1;0")),
    ("paint-not-listed", || linted(blocks("ABX"), 2)),
    ("paint-not-listed", || linted(blocks("ABCDd"), 4)),
    ("paint-not-listed", || linted(blocks("ABC"), 2).append(TABLE, ";200;200;0;x\n")),
    ("listed-not-painted", || linted(blocks("AB"), 3)),
    ("listed-twice", || pair().append(TABLE, "3;0;200;0;Cedar\n")),
    ("blended-edges", || linted(blocks("AB").with(6, 0, "m m m m m m"), 2)),
    ("distant-stray", || linted(blocks("ABBC").with(20, 2, "A"), 3)),
    ("stray-pixels", || linted(blocks("AB").with(8, 2, "A"), 2)),
    ("tiny-province", || linted(blocks("A").with(2, 2, "BB"), 2)),
    ("corner-joined-pieces", || linted(blocks("A. .A"), 1)),
    ("far-flung-pieces", || linted(blocks("ABBBBA"), 2)),
    ("four-way-corner", || linted(blocks("AB CD"), 4)),
];

fn blocks(letters: &str) -> Picture {
    Picture::new(letters, 6)
}

fn pair() -> Input {
    linted(blocks("AB"), 2)
}

/// The image, and a table of the first `listed` of A, B, C and D.
fn linted(paint: Picture, listed: usize) -> Input {
    Input::new("")
        .file("provinces.png", paint.png())
        .file(TABLE, ROWS[..listed].concat())
        .run("trace provinces.png --colors definition.csv --lint")
}
