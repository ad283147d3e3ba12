//! Damaged and oversized input.

use mapwright_league::{Conditions, Error, Limits, NameHash, read_all};
use mapwright_testkit::league::bin::{Struct, Value};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::fixture::*;

#[test]
fn a_limit_is_an_error_that_names_it() {
    let files = Arena::changed(|arena| arena.items.resize(100, (1, Value::NULL))).files();
    let refusal = |change: fn(&mut Limits)| {
        let mut limits = Limits::default();
        change(&mut limits);
        read_all(&files, &limits).unwrap_err()
    };
    assert!(matches!(
        refusal(|limits| limits.max_map_bytes = 1200),
        Error::Limit(limit) if limit.name == Some("max_map_bytes")
    ));
    assert!(refusal(|limits| limits.max_items = 99).to_string().contains("99 items (max_items)"));
    assert!(refusal(|limits| limits.container.max_depth = 0).to_string().contains("max_depth"));
}

#[test]
fn long_text_counts_as_many_items() {
    let (text, mut limits) = ("x".repeat(4000), Limits::default());
    limits.max_items = 100;
    assert!(read_all(&Arena::new().files(), &limits).is_ok());
    for arena in [
        Arena::changed(|arena| _ = arena.add_mesh(&text)),
        Arena::changed(|arena| arena.rest.linked.push(text.clone())),
        Arena::changed(|arena| arena.items.push((8, placed("MapLocator", &text, [0.0; 3]).pointed()))),
    ] {
        assert!(matches!(
            read_all(&arena.files(), &limits),
            Err(Error::Limit(limit)) if limit.name == Some("max_items")
        ));
    }
}

#[test]
fn a_thoroughly_broken_map_gives_a_short_report() {
    let reading = Arena::changed(|arena| {
        for number in 1..=1000 {
            let mesh = arena.add_mesh(&format!("Gone{number}"));
            (mesh.region, mesh.controller, mesh.vertex_count) = (number + 10, number, 2);
            arena.components.extend([Struct::new(number).pointed(), Struct::new(number).pointed()]);
        }
    })
    .read();
    assert!(!reading.report.is_ok() && reading.report.findings.len() < 100);
}

#[test]
fn a_long_chain_of_controllers_needs_no_stack() {
    let arena = Arena::changed(|arena| {
        let child = |parent| {
            Struct::new("ChildMapVisibilityController").with("Parents", Value::list([Value::Link(parent)]))
        };
        arena.rest.objects.extend((1..20_000).map(|path| (path, child(path + 1))));
        arena.rest.objects.push((20_000, Struct::new("MutatorMapVisibilityController")));
    });
    assert!(!arena.read().map.unwrap().visibility(&Conditions::default()).is_on(NameHash(1)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_damage_gets_a_verdict_with_help(
        name in prop::sample::select(&[BIN, GEOMETRY, "map11.bin"][..]),
        changes in prop::collection::vec(any::<(Index, u8)>(), 1..4),
    ) {
        let mut files = Arena::new().files().with("map11.bin", skins(&[PATH]));
        let mut bytes = files.remove(name).unwrap();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        for reading in all(&files.with(name, bytes)) {
            prop_assert!(reading.report.findings.iter().all(|finding| !finding.help.is_empty()));
            prop_assert!(serde_json::to_string(&reading.map).is_ok());
        }
    }

    #[test]
    fn a_bin_cut_short_is_never_passed(at in any::<Index>()) {
        let bin = Arena::new().bin();
        let files = Arena::new().files().with(BIN, &bin[..at.index(bin.len())]);
        prop_assert_eq!(verdict(&only(&files)), ["error[bin-invalid]"]);
    }
}
