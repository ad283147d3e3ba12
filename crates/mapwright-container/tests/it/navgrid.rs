use mapwright_container::navgrid::{CellFlags, FlagOverlay, NavGrid, RegionOverlay, Regions};
use mapwright_container::{Error, TagHash};
use mapwright_testkit::league::navgrid as kit;

use crate::{assert_cuts_fail, limits};

#[test]
fn every_version_reads_back_and_refuses_cuts() {
    for (version, early_cells, regions) in
        [(2, true, 0), (2, false, 0), (3, false, 0), (5, false, 0x21), (6, false, 0x21), (7, false, 0x30021)]
    {
        let mut file =
            kit::NavGrid { early_cells, min: [100., 0., 200.], ..kit::NavGrid::new(version, 3, 2) };
        file.cells[5] = kit::Cell { height: 7., flags: 0x42, regions: 0x30021 };
        file.tag_groups.push((9, std::array::from_fn(|tag| tag as u32)));
        file.samples[8] = 8.;
        let bytes = file.to_bytes();
        let grid = NavGrid::parse(&bytes, &limits()).unwrap();
        let cell = grid.cell(2, 1).unwrap();
        assert_eq!((cell.height, cell.flags, cell.regions), (7., CellFlags(0x42), Regions(regions)));
        assert_eq!(
            (grid.cells().filter(|cell| cell.flags.is_walkable()).count(), grid.cell(3, 0)),
            (5, None)
        );
        assert_eq!(
            (grid.locate(249., 250.), grid.locate(99., 250.), grid.locate(250., 250.)),
            (Some([2, 1]), None, None)
        );
        assert_eq!([125., 112.5, 251.].map(|x| grid.ground_height(x, 225.)), [Some(8.), Some(4.), None]);
        let tag =
            grid.tag_groups().next().map(|group| (group.name, group.tags[cell.regions.tag(0).unwrap()]));
        assert_eq!(tag, (version >= 5).then_some((TagHash(9), TagHash(1))));
        let lengths = (0..bytes.len() - kit::HINT_TABLE_SIZE + 2).chain([bytes.len() - 1]);
        assert_cuts_fail(&bytes, lengths, |bytes| NavGrid::parse(bytes, &limits()).err());
    }
    assert!(matches!(NavGrid::parse(&[4], &limits()), Err(Error::Version { version: 4, .. })));
    assert!(matches!(
        NavGrid::parse(&[[7].as_slice(), &[0xff; 99]].concat(), &limits()),
        Err(Error::Invalid { .. })
    ));
}

#[test]
fn flag_overlays_read_back_with_or_without_the_closing_byte() {
    let rectangles = [kit::Rectangle { x: -1, z: 4, width: 2, cells: vec![1, 2, 3, 0x400] }];
    for closing in [None, Some(1)] {
        let bytes = kit::flag_overlay(&rectangles, closing);
        let overlay = FlagOverlay::parse(&bytes, &limits()).unwrap();
        let block = overlay.rectangles[0];
        assert_eq!(
            (overlay.closing_byte, block.cell(0, 5), block.cell(1, 5)),
            (closing, Some(CellFlags::ORDER_ONLY), None)
        );
        assert_cuts_fail(&bytes, 0..26, |bytes| FlagOverlay::parse(bytes, &limits()).err());
    }
}

#[test]
fn region_overlays_read_back_and_may_be_empty() {
    let bytes = kit::region_overlay(&[kit::Rectangle { x: 40_000, z: 4, width: 1, cells: vec![1, 1 << 31] }]);
    let block = RegionOverlay::parse(&bytes, &limits()).unwrap().rectangles[0];
    assert_eq!((block.x, block.cells().collect()), (40_000, vec![Regions(1), Regions(1 << 31)]));
    assert_cuts_fail(&bytes, 1..bytes.len(), |bytes| RegionOverlay::parse(bytes, &limits()).err());
    assert!(RegionOverlay::parse(&[], &limits()).unwrap().rectangles.is_empty());
    assert!(matches!(RegionOverlay::parse(&[2, 0], &limits()), Err(Error::Version { .. })));
}
