//! The fixes on findings, applied and checked again.

use mapwright_diagnostic::{Edit, Finding, Text, apply_edits};
use mapwright_manifest::ironlark::{Editor, MapManifest, ModManifest, ServerConfig};
use proptest::prelude::*;

use crate::text::SYNTAX;
use crate::{parse, seeded};

type Check = fn(&str) -> Vec<Finding>;

const MAP: Check = |text| parse(MapManifest::parse, text).findings;
const MOD: Check = |text| parse(ModManifest::parse, text).findings;
const SERVER: Check = |text| parse(ServerConfig::parse, text).findings;

fn applied(text: &str, edits: &[Edit]) -> Option<String> {
    apply_edits(text.as_bytes(), edits).map(|bytes| String::from_utf8(bytes).unwrap())
}

/// The text once no certain fix is left. Each round applies those that do not overlap.
fn fixed(check: Check, text: &str) -> String {
    let mut edits = Vec::new();
    for fix in check(text).into_iter().flat_map(|finding| finding.fixes).filter(|fix| fix.certain) {
        let together = [edits.clone(), fix.edits].concat();
        if applied(text, &together).is_some() {
            edits = together;
        }
    }
    if edits.is_empty() {
        return text.to_owned();
    }
    let edited = applied(text, &edits).unwrap();
    assert!(check(&edited).iter().all(|finding| finding.code != SYNTAX), "{text}\nbecame\n{edited}");
    fixed(check, &edited)
}

/// The text as written, and as Notepad would save it.
fn saved(text: &str) -> [String; 2] {
    [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))]
}

#[test]
fn certain_fixes_keep_the_layout_in_every_spelling() {
    for (check, typed, expected) in [
        (
            MAP,
            "id = 1\n[map]\n\n# which\nid = 'x' # old\ngltf = 'a' # level\n'spawns'  = []\n",
            "[map]\n\n# which\n# old\ngltf = 'a' # level\nspawn_points  = []\n",
        ),
        (
            MAP,
            "map.gltf = 'a'\nenvironment.shadows = true\n\"map\" . id = 'x'\n[[map.spawns]] # spawns\nposition = [0,1,0]\n\n[[ map.\"spawns\" ]]\n  position = [0,2,0]",
            "map.gltf = 'a'\nenvironment.shadows = true\n[[map.spawn_points]] # spawns\nposition = [0,1,0]\nyaw = 0.0\n\n[[ map.\"spawn_points\" ]]\n  position = [0,2,0]\n  yaw = 0.0\n",
        ),
        (MAP, "map = { id = 'x', gltf = 'a' }\n", "map = { gltf = 'a' }\n"),
        (MAP, "map = {gltf = 'a', id = 'x'}\n", "map = {gltf = 'a'}\n"),
        (MAP, "map = {\n  gltf = 'a', # level\n  id = 'x',\n}\n", "map = {\n  gltf = 'a', # level\n}\n"),
        (
            MAP,
            "[map]\ngltf = 'a'\nspawn_points = [\n  { position = [0,1,0] }, # one\n  {position = [0,2,0]},\n  {\n    position = [0,3,0], # three\n  },\n]\n",
            "[map]\ngltf = 'a'\nspawn_points = [\n  { position = [0,1,0], yaw = 0.0 }, # one\n  {position = [0,2,0], yaw = 0.0},\n  {\n    position = [0,3,0], # three\n    yaw = 0.0,\n  },\n]\n",
        ),
        (
            MAP,
            "[map]\n# for speed\nshadows = false # slow\ngltf = 'a'\nsun_illuminance = 5\n",
            "[map]\ngltf = 'a'\n\n[environment]\n# for speed\nshadows = false # slow\nsun_illuminance = 5\n",
        ),
        (
            MAP,
            "[map]\ngltf = 'a'\nshadows = false\n[[map.spawn_points]]\nposition = [0,1,0]\n",
            "[map]\ngltf = 'a'\n[[map.spawn_points]]\nposition = [0,1,0]\nyaw = 0.0\n\n[environment]\nshadows = false\n",
        ),
        (MAP, "[map]\ngltf = 'a'\nshadows = false", "[map]\ngltf = 'a'\n\n[environment]\nshadows = false\n"),
        (
            MAP,
            "environment = { sun_illuminance = 5 }\nmap.shadows = false # slow\nmap.gltf = 'a'\n",
            "environment = { sun_illuminance = 5, shadows = false }\n# slow\nmap.gltf = 'a'\n",
        ),
        (
            MAP,
            "[map]\ngltf = 'a'\n\n[environment]\nspawns = [\n  # none\n]\n",
            "[map]\ngltf = 'a'\nspawn_points = [\n  # none\n]\n\n[environment]\n",
        ),
        (
            MAP,
            "[map]\ngltf = 'a'\nshadows = false\n[map.environment] # light\nsun_illuminance = 5\n",
            "[map]\ngltf = 'a'\n[environment] # light\nsun_illuminance = 5\nshadows = false\n",
        ),
        (MOD, "version = '1.0.0'\n[mod] # mine\n", "[mod] # mine\nversion = '1.0.0'\n"),
        (SERVER, "[audio.gain]\nfootsteps = 1\nmusic = 1\n", "[audio.gain]\nmusic = 1\n"),
    ] {
        for (typed, expected) in saved(typed).iter().zip(saved(expected)) {
            assert_eq!(fixed(check, typed), expected);
            assert_eq!(check(&expected), []);
        }
    }
}

#[test]
fn two_fixes_that_add_lines_at_one_place_keep_their_tables() {
    for above in ["", "# level\n"] {
        let text = format!(
            "sun_illuminance = 5\n{above}gltf = 'a'\nmap.shadows = false\n[[environment.spawns]]\nposition = [0, 1, 0]"
        );
        assert_eq!(MAP(&fixed(MAP, &text)), []);
    }
}

#[test]
fn what_is_uncertain_has_no_certain_fix() {
    for text in [
        "[map]\ngltf = 'a'\nspawns = []\nspawn_points = []",
        "[map]\nid = 'x'\ngltf = ",
        "[map]\ngltf = 'a'\nversion = '1.0.0'",
        "[map]\ngltf = 'a'\nshadows = true\n[Environment]",
        "environment = 1\n[map]\ngltf = 'a'\nshadows = true",
    ] {
        assert_eq!(fixed(MAP, text), text);
    }
}

#[test]
fn a_suggested_fix_resolves_its_finding() {
    let map = |rest: &str| (MAP, format!("[map]\ngltf = 'a'\n{rest}\n"));
    let about = |rest: &str| (MOD, format!("[mod]\nversion = '1.0.0'\n{rest}\n"));
    let server = |text: &str| (SERVER, format!("{text}\n"));
    let point = |yaw: &str| map(&format!("spawn_points = [{{ position = [0, 1, 0], {yaw} }}]"));
    for ((check, template), typed, meant) in [
        (map("@ = []"), "'spawn-points'", "spawn_points"),
        (map("[@]\nshadows = true"), "Enviroment", "environment"),
        (map("@# end"), "fog = 1\n", ""),
        (map("@# end"), "[fog]\n'a.b' = 1\n", ""),
        (map("@# end"), "version = 1\n", ""),
        (point("@ = 0"), "facing", "yaw"),
        (point("yaw = @"), "-1.5708", "-90.0"),
        (point("yaw = @"), "'45'", "45.0"),
        (map("[environment]\nshadows = @"), "'True'", "true"),
        (map("[environment]\nsun_direction = @"), "[1, 2, 0]", "[-1.0, -2.0, 0.0]"),
        (map("[environment]\nsun_illuminance = @"), "-5", "5.0"),
        (map("[environment]\nshadows = @ # on"), "True", "true"),
        (map("[environment]\nsun_direction = [0, @1, 0]"), "−", "-"),
        (map("@"), "```", ""),
        ((MAP, "[map]\ngltf = @\n".into()), "quay.glb", "\"quay.glb\""),
        ((MAP, "[map]\ngltf = @\n".into()), "“quay.glb”", "\"quay.glb\""),
        ((MOD, "[mod]\nversion = @\n".into()), "'v1.2'", "\"1.2.0\""),
        ((MOD, "[mod]\nversion = @\n".into()), "1.10", "\"1.10.0\""),
        ((MOD, "[mod]\n@ = '1.0.0'\n".into()), "verison", "version"),
        ((MOD, "[mod]\n@".into()), "", "version = \"1.0.0\"\n"),
        (about("@"), "name = 'a'\n", ""),
        (about("[@]\n'a:b' = '1'"), "mod.needs", "needs"),
        (about("[needs]\n@ = '1'"), "'Acme:De_Dust'", "\"acme:de-dust\""),
        (about("[needs]\n@ = '1'"), "a:b", "\"a:b\""),
        (about("[declares]\nroles = [@'gamemode']"), "'map', ", ""),
        (about("[declares]\nroles = [@]"), "'gamemod'", "\"gamemode\""),
        (about("[declares]\nsounds = [@]"), "'Gulls.wav'", "\"gulls\""),
        (about("[declares]\nsounds = @"), "'gulls'", "[\"gulls\"]"),
        (about("[declares.server]\nhooks = [\n  'on_tick', # often\n@]"), "  'init',\n", ""),
        (server("session.map = @"), "'ironlark:core:badgrass'", "\"ironlark:badgrass\""),
        (server("session.@ = []"), "addons", "mods"),
        (server("[mods.@]\ndisabled-hooks = []"), "'A:b'", "\"a:b\""),
    ] {
        for template in saved(&template) {
            let ending = if template.contains('\r') { "\r\n" } else { "\n" };
            let [typed, meant] =
                [typed, meant].map(|part| template.replace('@', &part.replace('\n', ending)));
            let findings = check(&typed);
            let [fix] = &findings[0].fixes[..] else { panic!("{typed}\n{findings:#?}") };
            assert_eq!((fix.certain, applied(&typed, &fix.edits).unwrap()), (false, meant.clone()));
            assert_eq!(check(&meant), []);
        }
    }
}

#[test]
fn a_list_grows_in_its_own_style() {
    for (typed, grown) in [
        ("a = []", "a = [\"z\"]"),
        ("a = [ 'b' ] # c", "a = [ 'b', \"z\" ] # c"),
        ("a = [\n\t'b' # c\n]", "a = [\n\t'b', # c\n\t\"z\"\n]"),
    ] {
        let edits = Editor::new(&Text::new("file.toml", typed)).push_text("a", "z").unwrap();
        assert_eq!(applied(typed, &edits).unwrap(), grown);
    }
}

#[test]
fn many_findings_take_few_passes_over_the_file() {
    let strays: String = (0..100).map(|index| format!("key{index} = 1\n")).collect();
    let findings = MAP(&format!("[map]\ngltf = 'a'\n{strays}id = 1\n"));
    assert_eq!(findings.iter().filter(|finding| !finding.fixes.is_empty()).count(), 16);
    assert!(findings[100].fixes[0].certain);
}

/// One table in one of TOML's three spellings: the lines for the top of the file, and those with a header.
fn spelt(table: &str, pairs: &[&str], spelling: usize) -> (Vec<String>, String) {
    let lines = |before: &str| -> Vec<String> {
        pairs.iter().map(|pair| format!("# above\n{before}{pair} # beside\n")).collect()
    };
    match spelling {
        _ if pairs.is_empty() => Default::default(),
        _ if table.is_empty() => (lines(""), String::new()),
        0 => (lines(&format!("{table}.")), String::new()),
        1 => (vec![format!("{table} = {{ {} }}\n", pairs.join(", "))], String::new()),
        _ => (Vec::new(), format!("\n[{table}]\n{}", lines("  ").concat())),
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn keys_in_any_table_and_spelling_end_as_one_map(
        homes in prop::array::uniform5(0..3usize),
        spellings in prop::array::uniform3(0..3usize),
        order in Just([0, 1, 2, 3, 4, 5, 6, 7]).prop_shuffle(),
        list in 0..3usize,
    ) {
        let tables = ["", "map", "environment"];
        let lists = ["spawns = [{ position = [0, 1, 0] }]", "'spawn_points' = [\n{ position = [0, 1, 0] },\n]", ""];
        let pairs = ["gltf = 'a'", "id = 'x'", "\"shadows\" = false", "sun_illuminance = 5", lists[list]];
        let (mut top, mut rest) = (Vec::new(), String::new());
        for (home, table) in tables.iter().enumerate() {
            let own = pairs.iter().zip(homes).filter(|(pair, at)| *at == home && !pair.is_empty());
            let (lines, section) = spelt(table, &own.map(|(pair, _)| *pair).collect::<Vec<_>>(), spellings[home]);
            top.extend(lines);
            rest += &section;
        }
        if list == 2 {
            let table = if spellings[homes[4]] == 1 { "" } else { tables[homes[4]] };
            rest += &format!("[[{}]]\nposition = [0, 1, 0]", format!("{table}.spawns").trim_start_matches('.'));
        }
        let text = order.iter().filter_map(|&at| top.get(at).cloned()).collect::<String>() + &rest;
        let meant = "map = { gltf = 'a', spawn_points = [{ position = [0, 1, 0], yaw = 0 }] }
                     environment = { shadows = false, sun_illuminance = 5 }";
        for typed in saved(&text) {
            let fixed = fixed(MAP, &typed);
            prop_assert_eq!(parse(MapManifest::parse, &fixed), parse(MapManifest::parse, meant), "{}\n{}", typed, fixed);
            prop_assert_eq!(fixed.matches('#').count(), typed.matches('#').count(), "{}\n{}", typed, fixed);
        }
    }
}
