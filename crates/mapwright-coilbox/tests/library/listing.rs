use std::fs;

use mapwright_coilbox::Limits;
use mapwright_coilbox::game::{Fate, Game};
use mapwright_coilbox::library::{Folders, Library};
use mapwright_source::Memory;
use serde_json::json;

use crate::build::{Install, archive, codes_of, game, map, plain, titled};

fn titles(library: &Library) -> Vec<&str> {
    library.maps.iter().map(|map| map.summary.title.as_str()).collect()
}

fn unlisted(library: &Library) -> Vec<(&str, Fate, &str)> {
    let unlisted = library.unlisted.iter().map(|map| &map.unlisted);
    unlisted.map(|map| (map.folder.as_str(), map.fate, map.findings[0].message.as_str())).collect()
}

#[test]
fn bundled_beats_carried_which_beats_imported() {
    let install = Install::new()
        .bundling("b", &titled("one", "second bundled"))
        .bundling("Z", &titled("one", "first bundled"))
        .holding("one", &titled("one", "imported"))
        .holding("two", &titled("two", "imported"))
        .holding("up", &titled("up", "imported"));
    let carrying =
        |version| game(archive(version, &[("1", titled("one", version)), ("2", titled("two", version))]));
    let library = install.library(&[carrying("v1.9"), carrying("v1.10"), carrying("v1.010")]);
    assert_eq!(titles(&library), ["first bundled", "v1.10", "imported"]);

    let hidden = unlisted(&library);
    assert!(hidden.len() == 8 && hidden.iter().all(|(_, fate, _)| *fate == Fate::Hidden));
    assert!(hidden[0].2.contains("bundled in the folder \"Z\""));
    assert!(hidden[7].2.contains("carried by \"Quarry Wars v1.10\""));
    assert_eq!(
        json!(library)["maps"][1]["origin"],
        json!({"kind": "carried", "game": "Quarry Wars v1.10", "folder": "2"})
    );
    assert!(library.find("ONE").is_none());
    assert!(library.find("two").unwrap().source().unwrap().contains("picture.png"));
}

#[test]
fn a_bad_manifest_hides_nothing_but_bad_images_do() {
    let install = Install::new()
        .bundling("a", &map("one", json!({"size": null})))
        .bundling("b", &titled("two", "bundled").with("provinces.png", "no image"))
        .holding("one", &titled("one", "imported"))
        .holding("two", &titled("two", "imported"));
    let library = install.library(&[]);
    assert_eq!(titles(&library), ["imported", "bundled"]);
    let is_ok = |id| library.find(id).unwrap().read(&Limits::default()).unwrap().report.is_ok();
    assert!(is_ok("one") && !is_ok("two"));
}

#[test]
fn every_folder_that_is_not_listed_has_its_reason() {
    let only = |name, bytes: &[u8]| Memory::new().with(name, bytes);
    let install = Install::new()
        .holding("", &only("loose.json", b"{}"))
        .holding("Isle", &plain("isle"))
        .holding("a", &only("map.json.txt", b"{}"))
        .holding("b/b", &plain("b"))
        .holding("c", &only("map.json", b"\xff\xfe{\0}\0"))
        .holding("d", &only("notes.txt", b""));
    let mut expected = vec![
        ("Isle", Fate::Unreadable, "has the id \"isle\""),
        ("a", Fate::PassedOver, "not spelled map.json"),
        ("b", Fate::PassedOver, "in a subfolder"),
        ("c", Fate::PassedOver, "not UTF-8"),
        ("d", Fate::PassedOver, "no map.json"),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("Isle", install.path("data/conquest/maps/e")).unwrap();
    expected.extend(cfg!(unix).then_some(("e", Fate::PassedOver, "symbolic link")));
    let library = install.library(&[]);
    assert_eq!((library.maps.len(), library.unlisted.len()), (0, expected.len()));
    for (got, (folder, fate, words)) in unlisted(&library).into_iter().zip(expected) {
        assert!((got.0, got.1) == (folder, fate) && got.2.contains(words), "{got:?}");
    }
}

#[test]
fn only_a_portable_install_has_bundled_maps() {
    let install = Install::new().bundling("isle", &plain("isle"));
    assert_eq!(install.library(&[]).folders.data_dir, install.path("data"));
    fs::remove_file(install.path("profile.json")).unwrap();
    let library = install.library(&[]);
    assert!(library.maps.is_empty() && unlisted(&library)[0].2.contains("portable"));
    assert!(!install.path("data").exists(), "listing writes nothing");
    assert!(Folders::locate(None, Some(&install.path("mistyped"))).is_err());
}

#[test]
fn a_map_past_a_limit_does_not_end_the_listing() {
    let install = Install::new().holding("a", &titled("a", &"long ".repeat(999))).holding("b", &plain("b"));
    let mut limits = Limits::default();
    limits.manifest.max_bytes = 2000;
    let library = Library::open(install.library(&[]).folders, &[], &limits).unwrap();
    assert!(library.maps.len() == 1 && library.unchecked[0].contains("limit of 2000"));
}

#[test]
fn only_own_maps_never_leaves_a_player_with_nothing() {
    const ON: &str = r#"{"onlyOwnMaps": true}"#;
    let hides = |install: Install, games: &[Game]| {
        let offer = install.library(games).games.remove(0);
        (offer.only_own_maps_in_conquest, offer.only_own_maps_in_warpath)
    };
    let flagged = |version, maps: &[_]| game(archive(version, maps).with("coilbox/maps/index.json", ON));
    let profile = || Install::new().with("", &Memory::new().with("profile.json", ON));
    let route = map("route", json!({"warpath": {"start": "west", "goal": "east"}}));
    let (isle, bare) = ([("isle", plain("isle"))], [game(archive("1", &[]))]);

    assert_eq!(hides(Install::new(), &[game(archive("1", &isle))]), (false, false));
    assert_eq!(hides(Install::new(), &[flagged("1", &isle)]), (true, false));
    assert_eq!(hides(Install::new().holding("route", &route), &[flagged("1", &isle)]), (true, true));
    assert_eq!(hides(Install::new().holding("route", &route), &[flagged("1", &[])]), (false, false));
    assert_eq!(hides(Install::new(), &[flagged("1", &isle), flagged("2", &isle)]), (false, false));
    assert_eq!(hides(profile().holding("route", &route), &bare), (true, true));
    assert_eq!(
        hides(profile().holding("x", &map("x", json!({"game": {"shortname": "X"}}))), &bare),
        (false, false)
    );
}

#[test]
fn every_place_is_a_path_on_disk() {
    let install = Install::new()
        .bundling("a", &plain("isle"))
        .bundling("b", &plain("isle"))
        .holding("Isle", &plain("isle"))
        .holding("c", &Memory::new().with("map.json.txt", "{}"))
        .holding("d", &Memory::new().with("notes.txt", ""))
        .with("", &Memory::new().with("profile.json", "{"));
    let library = install.library(&[]);
    let unlisted = library.unlisted.iter().flat_map(|map| &map.unlisted.findings);
    let files: Vec<_> = unlisted.chain(&library.findings).map(|finding| &finding.place.file).collect();
    assert!(files.len() == 5 && files.iter().all(|file| fs::exists(file).unwrap()), "{files:#?}");
}

#[test]
fn what_coilbox_ignores_in_a_game_is_listed() {
    let bad_index = archive("1", &[]).with("coilbox/maps/index.json", "[]");
    let textures =
        archive("1", &[("isle", plain("isle"))]).with("modinfo.lua", "return { name = 'Art', modtype = 0 }");
    let library = Install::new().library(&[game(bad_index), game(textures)]);
    assert_eq!(codes_of(&library.findings), ["settings-ignored", "game-not-searched"]);
    assert!(library.findings[0].message.contains("Quarry Wars 1"));
}

#[test]
fn a_manifest_in_another_encoding_is_passed_over_in_a_game_too() {
    let latin = plain("isle").with("map.json", b"{\"title\": \"\xe9\"}".to_vec());
    let games = [game(archive("1", &[("isle", latin.clone())]))];
    let library = Install::new().holding("isle", &latin).library(&games);
    assert!(matches!(unlisted(&library)[..], [(_, Fate::PassedOver, _), (_, Fate::PassedOver, _)]));
    assert!(games[0].unreadable.is_empty());
}

#[test]
fn only_the_shape_of_its_manifest_keeps_a_map_off_the_list() {
    let province =
        |name, color, owner| json!({"name": name, "color": color, "owner": owner, "capital": true});
    let both =
        |name, color| json!({"provinces": [province("West", "#ff0000", "a"), province(name, color, "b")]});
    for (keys, code, is_listed) in [
        (json!({"roads": [["west", "north"]]}), "unknown-location", true),
        (json!({"provinces": [province("West", "#ff0000", "a")]}), "capital-count", true),
        (json!({"warpath": {"start": "west"}}), "warpath-one-end", true),
        (both("East", "#ff0000"), "duplicate-color", true),
        (both("West", "#0000ff"), "duplicate-id", true),
        (json!({"roads": [["west"]]}), "manifest-field", false),
        (json!({"size": null}), "manifest-field", false),
    ] {
        let (broken, good) = (map("one", keys), titled("one", "good"));
        let imported = || Install::new().holding("one", &good);
        let libraries = [
            imported().bundling("a", &broken).library(&[]),
            imported().library(&[game(archive("1", &[("a", broken.clone())]))]),
            Install::new().library(&[game(archive("1", &[("a", broken.clone()), ("b", good.clone())]))]),
        ];
        for library in &libraries {
            let (shown, other) = (&library.maps[0].summary, &library.unlisted[0].unlisted);
            if is_listed {
                assert_eq!(
                    (&*shown.title, &*shown.game.shortname, other.fate),
                    ("Isle", "QW", Fate::Hidden),
                    "{code}"
                );
                assert_eq!(codes_of(&shown.errors), [code]);
            } else {
                assert_eq!((&*shown.title, codes_of(&other.findings)), ("good", vec![code]));
            }
        }
        assert_eq!(
            Install::new().holding("one", &broken).library(&[]).find("one").is_some(),
            is_listed,
            "{code}"
        );
    }
}
