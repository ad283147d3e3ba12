//! Tables and the author's own art.

use mapwright_author::new::{self, Error, Options, Scaffold};
use mapwright_coilbox::{Image, Limits};
use mapwright_manifest::colors::ColorTable;
use mapwright_source::{Memory, Source};

use crate::new::{accepted, image, noted};

fn with(image: &[u8], set: impl FnOnce(&mut Options)) -> Result<Scaffold, Error> {
    let mut options = Options::new("test");
    set(&mut options);
    new::coilbox_from(image, &options, &Limits::default())
}

fn table(text: &str) -> Option<ColorTable> {
    ColorTable::parse("table", text.as_bytes(), &Default::default()).unwrap().value
}

fn color(letter: char) -> String {
    let letter = letter as u8;
    format!("#{:02x}{:02x}{letter:02x}", letter.wrapping_mul(67), letter.wrapping_mul(151))
}

/// Each row is a letter of the image, an id and a name.
fn listed(letters: &str, rows: &[(char, &str, &str)]) -> Result<Scaffold, Error> {
    let rows: String =
        rows.iter().map(|&(letter, id, name)| format!("{id};{};{name}\n", color(letter))).collect();
    with(&image(&[letters], 8), |options| options.colors = table(&format!("id;color;name\n{rows}")))
}

/// As they are written, so that a default id would show.
fn written(scaffold: &Scaffold, key: &str) -> Vec<String> {
    let json: serde_json::Value = serde_json::from_slice(scaffold.files.get("map.json").unwrap()).unwrap();
    json["provinces"].as_array().unwrap().iter().map(|it| it[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_name_gives_a_readable_id_of_its_own() {
    let names = ["Île Šárka", "Москва", "北京", "Kent", "Kent", "Kent 2", "???", "Constructor"];
    let rows: Vec<_> = ('a'..).zip(names).map(|(letter, name)| (letter, "", name)).collect();
    let scaffold = listed("abcdefgh", &rows).unwrap();
    assert_eq!(written(&scaffold, "name"), names);
    assert_eq!(
        written(&scaffold, "id"),
        ["ile-sarka", "moskva", "bei-jing", "kent", "kent-3", "kent-2", "province", "constructor-2"]
    );
    noted(&scaffold, "several provinces are named \"Kent\"");
    let plain = new::coilbox(&Options::new("plain")).unwrap();
    assert_eq!(written(&plain, "id")[0], written(&plain, "name")[0].to_lowercase());
}

#[test]
fn a_table_is_the_list_of_provinces_and_what_it_loses_is_told() {
    let rows = [
        ('c', "7", "Cove"),
        ('a', "1", "Old"),
        ('z', "2", "Nowhere"),
        ('a', "7", "Alder"),
        ('b', "Süd Mark", "South"),
        ('d', "", "Spare"),
        ('e', "9", ""),
        ('f', "lower_fen", ""),
    ];
    let scaffold = listed("abcefdg", &rows).unwrap();
    assert_eq!(written(&scaffold, "id"), ["7", "7-2", "sud-mark", "9", "lower_fen"]);
    assert_eq!(written(&scaffold, "name"), ["Cove", "Alder", "South", "Aldermere", "Lower Fen"]);
    assert_eq!(written(&scaffold, "color"), ['c', 'a', 'b', 'e', 'f'].map(color));
    for note in
        ["painted: \"Nowhere\" on line 4", "too: \"Old\"", "\"Spare\"", "\"7\" to \"7-2\"", "does not list"]
    {
        noted(&scaffold, note);
    }
    let paint = Image::read(&scaffold.files, "provinces.png", &Limits::default()).unwrap();
    assert_eq!(paint.pixels[6 * 8 + 4], [0; 4]);
    assert!(matches!(listed("ab", &[('z', "1", "Nowhere")]), Err(Error::NotListed)));
}

#[test]
fn a_manifest_is_a_table_with_a_background() {
    let json = format!(
        r#"{{"background": "{}", "provinces": [{{"color": "{}", "name": "Bay", "id": "old"}}]}}"#,
        color('s'),
        color('a')
    );
    let scaffold = with(&image(&["sas"], 3), |options| options.colors = table(&json)).unwrap();
    assert_eq!(written(&scaffold, "id"), ["old"]);
    let paint = Image::read(&scaffold.files, "provinces.png", &Limits::default()).unwrap();
    assert_eq!(paint.pixels.iter().filter(|pixel| pixel[3] > 0).count(), 9);
}

#[test]
fn own_art_keeps_its_bytes_and_a_larger_picture_enlarges_the_provinces() {
    let rows = ["ab.", "ac.", "..d"];
    let (picture, heightmap) = (image(&["xyz"; 3], 7), image(&["xy"], 5));
    let small = with(&image(&rows, 4), |_| ()).unwrap();
    let scaffold = with(&image(&rows, 4), |options| {
        (options.picture, options.heightmap) = (Some(picture.clone()), Some(heightmap.clone()));
    });
    let scaffold = scaffold.unwrap();
    assert_eq!(scaffold.files.get("picture.png"), Some(&picture[..]));
    assert_eq!(scaffold.files.get("heightmap.png"), Some(&heightmap[..]));
    assert_eq!(accepted(&scaffold).manifest().files.heightmap.as_deref(), Some("heightmap.png"));
    assert_eq!(accepted(&scaffold).graph().links().len(), accepted(&small).graph().links().len());
    noted(&scaffold, "from 12 by 12 pixels to the picture's 21 by 21");
}

#[test]
fn art_that_does_not_fit_or_open_is_refused() {
    let refusal =
        |picture: Vec<u8>| with(&image(&["ab"], 4), |it| it.picture = Some(picture)).unwrap_err().to_string();
    assert!(refusal(image(&["xy"], 2)).contains("4 by 2 pixels and the province image 8 by 4"));
    assert!(refusal(image(&["x"], 16)).contains("16 by 16"));
    assert!(refusal(b"8BPS".to_vec()).contains("picture does not open as an image: it is a Photoshop"));
    assert!(refusal(image(&["xy"], 4)[..50].to_vec()).contains("does not open"));
}

#[test]
fn inputs_in_the_folder_are_used_in_place_or_left_alone() {
    let (clean, sea, art) = (image(&["ab."], 4), image(&["abs"], 4), image(&["xyz"], 4));
    let scaffold = with(&clean, |options| {
        options.present = Memory::new().with("provinces.png", &clean[..]).with("My art.PNG", &art[..]);
        options.picture = Some(art.clone());
    });
    let files = scaffold.unwrap().files;
    assert_eq!(files.names(), ["My art.PNG", "map.json", "provinces.png"]);
    assert_eq!(files.get("provinces.png"), Some(&clean[..]));

    let scaffold = with(&sea, |options| {
        options.present = Memory::new().with("provinces.png", &sea[..]).with("Picture.png", &art[..]);
        (options.art.background, options.heightmap) =
            (Some(vec![color('s').parse().unwrap()]), Some(art.clone()));
    });
    assert_eq!(
        scaffold.unwrap().files.names(),
        ["Picture.png", "map.json", "picture-2.png", "provinces-2.png"]
    );
}
