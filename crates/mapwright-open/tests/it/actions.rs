use std::error::Error as _;

use mapwright_open::source::{File, Memory, Source};
use mapwright_open::{Error, Format, Options, Output, Target, create, find_in};

use crate::maps::{GRASS, QUAY, coilbox, edited, ironlark, league, open, packed};

#[test]
fn a_map_of_each_format_is_checked_fixed_and_previewed_from_memory_alone() {
    let options = Options::default();
    let cases = [
        (Format::Coilbox, coilbox(), edited(&coilbox(), "map.json", "picture.png", "./Picture.png")),
        (Format::Ironlark, ironlark(), edited(&ironlark(), "map.toml", "spawn_points", "spawns")),
        (Format::League, league(GRASS), league("Maps/Materials/Gras_MAT")),
    ];
    for (format, valid, mistyped) in cases {
        let map = open(mistyped, QUAY);
        let error = map.report().errors().next().unwrap();
        let page = map.preview(&Default::default(), &options.limits).unwrap().to_html();
        assert_eq!((map.format(), page.contains(error.code)), (format, true));

        let fixed = map.apply(&error.fixes[..1]).unwrap();
        // Which material a mesh should have is a guess.
        let certain = if format == Format::League { Memory::new() } else { fixed.files.clone() };
        assert_eq!(map.fix(&options).unwrap().files, certain, "{format}");
        assert!(fixed.files.iter().all(|(name, bytes)| valid.get(name) == Some(bytes)), "{format}");

        let (after, valid) = (map.with_files(fixed.files, &options).unwrap(), open(valid, QUAY));
        assert!(after.report().is_ok(), "{:?}", after.report());
        let pictures =
            [&after, &valid].map(|map| map.preview(&Default::default(), &options.limits).unwrap().to_svg());
        assert_eq!(pictures[0], pictures[1]);
        assert!(after.diff(&valid, &options.limits).unwrap().plays_the_same);
    }
}

#[test]
fn a_packed_map_opens_as_the_same_map() {
    let limits = Options::default().limits;
    for files in [coilbox(), ironlark()] {
        let loose = open(files, QUAY);
        let zipped = open(Memory::new().with("map.zip", packed(&loose)), "");
        assert_eq!(zipped.report(), loose.report());
        assert_eq!(zipped.digest(&limits).unwrap(), loose.digest(&limits).unwrap());
        assert!(packed(&zipped) == packed(&loose));
    }
}

#[test]
fn a_converted_map_is_created_whole_or_not_at_all() {
    let (options, folder) = (Options::default(), tempfile::tempdir().unwrap());
    let converted = open(coilbox(), "").convert(Target::Ironlark, &Default::default(), &options.limits);
    let Output::Map(files) = converted.unwrap().unwrap().output else { panic!("a mod has several files") };
    let made = create(&files, folder.path().join(QUAY), &options).unwrap();
    assert_eq!((made.report().id.as_deref(), made.report().is_ok()), (Some("acme:quay"), true));

    let refused = create(&coilbox(), folder.path().join(QUAY), &options);
    assert!(matches!(refused, Err(Error::Occupied { .. })), "{refused:?}");
    assert_eq!(folder.path().join(QUAY).read_dir().unwrap().count(), files.names().len());
}

#[test]
fn a_passed_limit_is_the_same_error_in_every_format() {
    let mut options = Options::default();
    options.limits.coilbox.manifest.max_bytes = 4;
    options.limits.ironlark.geometry.max_file_bytes = 4;
    options.limits.league.max_map_bytes = 4;
    options.limits.max_archive_bytes = 4;
    for files in [coilbox(), ironlark(), league(GRASS), Memory::new().with("a.zip", "12345")] {
        let outcome = find_in(files, QUAY).open(None, &options);
        assert!(matches!(&outcome, Err(Error::Limit(limit)) if limit.value == 4), "{outcome:?}");
    }
}

#[test]
fn the_cause_of_a_failure_is_its_source() {
    struct Unplugged(Memory);
    impl Source for Unplugged {
        fn names(&self) -> &[String] {
            self.0.names()
        }

        fn contains(&self, name: &str) -> bool {
            self.0.contains(name)
        }

        fn open(&self, name: &str) -> Result<File<'_>, mapwright_open::source::Error> {
            Err(mapwright_open::source::Error::io(name, std::io::Error::other("unplugged")))
        }
    }
    for files in [coilbox(), ironlark(), league(GRASS)] {
        let error = find_in(Unplugged(files), QUAY).open(None, &Options::default()).unwrap_err();
        let causes = std::iter::successors(error.source(), |&cause| cause.source());
        assert!(causes.last().is_some_and(|cause| cause.is::<std::io::Error>()), "{error:?}");
        assert!(!error.to_string().contains("unplugged"), "{error}");
    }
}
