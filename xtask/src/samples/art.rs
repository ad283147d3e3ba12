//! The tutorial's drawing of an island, and its second version.

use mapwright_source::Memory;
use mapwright_testkit::provinces::Island;

/// A letter for each province. In the second version, `f` has another colour, and `p` is a new island.
const VERSIONS: [(&str, [&str; 4]); 2] = [
    ("isle.png", [".ab.c..", "defgh..", ".ijkl..", "mn.o..."]),
    ("isle-2.png", [".ab.c..", "dezgh..", ".ijkl.p", "mn.o..."]),
];

pub(super) fn files() -> Memory {
    let (sea, ink) = ([0x9c, 0xc4, 0xe0, 0xff], Some(([0x3a, 0x2a, 0x1c, 0xff], 3.0)));
    let island = Island { sea, ink, smooth: true, ..Island::new([7, 4], 64, 3) };
    let draw = |rows: [&str; 4]| {
        island.pixels_with(|column, row| {
            let letter = *rows.get((row - 1) as usize)?.as_bytes().get((column - 1) as usize)?;
            letter.checked_sub(b'a').map(|number| island.color(number.into()))
        })
    };
    VERSIONS.into_iter().map(|(name, rows)| (name, island.to_png(&draw(rows)))).collect()
}
