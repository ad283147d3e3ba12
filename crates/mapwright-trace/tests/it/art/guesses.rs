use mapwright_testkit::provinces::World;
use mapwright_trace::art::{Unit, spare_colors};

use super::*;

#[test]
fn a_world_whose_seas_are_provinces_keeps_them() {
    let world = World { width: 400, height: 240, provinces: 300, roughness: 3.0, sea: 60 }.paint();
    let image = Image::parse(&world.to_png(), &Limits::default()).unwrap();
    let art = Art::new(&image, &Options::default(), &Limits::default()).unwrap();
    assert_eq!((art.colors, art.background), (image.colors(), vec![]));
}

#[test]
fn a_sea_need_not_surround_a_coast_but_a_large_province_is_none() {
    let coast =
        image::imageops::crop_imm(&draw(&Island { sea: BLUE, ..island() }), 0, 60, 170, 120).to_image();
    assert_eq!(see(&coast).background, [color(BLUE)]);
    let cropped = image::imageops::crop_imm(
        &draw(&Island { sea: BLUE, ..Island::new([3, 3], 48, 1) }),
        62,
        44,
        140,
        150,
    )
    .to_image();
    assert_eq!(see(&cropped).background, [color(BLUE)]);
    let mut inland = RgbaImage::from_pixel(200, 100, Rgba(BROWN));
    (0..3).for_each(|at| rectangle(&mut inland, [110 + 30 * at, 0, 30, 100], island().color(at)));
    assert_eq!((counts(&see(&inland)), see(&inland).is_all_land), ((4, 3), true));
}

#[test]
fn straits_are_no_lines() {
    let mut image = RgbaImage::from_pixel(240, 180, Rgba(BLUE));
    (0..6).for_each(|at| {
        rectangle(&mut image, [30 + at % 3 * 60, 30 + at / 3 * 60, 48, 48], island().color(at))
    });
    assert_eq!(counts(&see(&image)), (6, 0));
    // Round islands that lie close, also within a margin.
    for (radius, margin) in [(43, 0), (46, 0), (48, 0), (46, 8)] {
        let image = RgbaImage::from_fn(400 + 2 * margin, 300 + 2 * margin, |x, y| {
            match [x, y].map(|at| at.wrapping_sub(margin)) {
                [x, y] if x >= 400 || y >= 300 => Rgba(WHITE),
                [x, y] if (x % 100).abs_diff(50).pow(2) + (y % 100).abs_diff(50).pow(2) > radius * radius => {
                    Rgba(BLUE)
                }
                [x, y] => Rgba(island().color(y / 100 * 4 + x / 100)),
            }
        });
        let art =
            see_with(&image, |it| it.background = (margin > 0).then(|| vec![color(WHITE), color(BLUE)]))
                .unwrap();
        assert_eq!((counts(&art), art.lines), ((12, 0), None), "{radius}");
    }
}

#[test]
fn tiles_of_a_few_pixels_are_provinces() {
    for side in [2, 4, 8] {
        let tile = |x: u32, y: u32| Rgba(island().color(y / side * 30 + x / side));
        assert_eq!(see(&RgbaImage::from_fn(30 * side, 30 * side, tile)).colors.len(), 900, "{side}");
    }
}

#[test]
fn pictures_are_refused() {
    let hills = |x: u32, y: u32| {
        let (x, y) = (x as f32, y as f32);
        128.0
            + 50.0 * (x / 31.0 + (y / 17.0).sin()).sin()
            + 40.0 * (y / 23.0).cos()
            + 9.0 * (x * y * 0.7).sin()
    };
    let pictures: [&dyn Fn(u32, u32) -> [u8; 3]; 4] = [
        &|x, y| [hills(x, y) as u8, hills(y, x) as u8, 90],
        &|x, y| [hills(x, y) as u8 & 0xf0; 3],
        &|x, _| [(x / 3) as u8; 3],
        &|x, y| [(x / 3) as u8, (y / 3) as u8, 90],
    ];
    for (index, picture) in pictures.iter().enumerate() {
        let image = RgbaImage::from_fn(300, 200, |x, y| {
            Rgba([picture(x, y)[0], picture(x, y)[1], picture(x, y)[2], 255])
        });
        let mut matted = RgbaImage::from_pixel(600, 400, Rgba(WHITE));
        image::imageops::replace(&mut matted, &image, 150, 100);
        assert!(matches!(see_with(&image, |_| ()), Err(Error::NotFlat)), "{index}");
        assert!(matches!(see_with(&matted, |_| ()), Err(Error::NotFlat)), "{index} on white");
    }
}

#[test]
fn each_guess_can_be_overruled() {
    let island = Island { ink: Some((BLACK, 3.0)), sea: BLUE, ..island() };
    let with =
        |island: &Island, change: &dyn Fn(&mut Options)| see_with(&draw(island), change).unwrap().colors;
    assert!(with(&island, &|it| it.background = Some(vec![])).contains(&color(BLUE)));
    assert!(with(&island, &|it| it.lines = Some(vec![])).contains(&color(BLACK)));
    assert_eq!(with(&island, &|it| it.keep = vec![color(BLACK), color(BLUE)]).len(), 14);
    let first = color(island.color(0));
    assert_eq!(with(&island, &|it| it.background = Some(vec![first, color(BLUE)])).len(), 11);
    assert_eq!(with(&island, &|it| it.lines = Some(vec![first, color(BLACK)])).len(), 11);

    let smooth = Island { smooth: true, ..super::island() };
    assert_eq!(with(&smooth, &|it| it.noise = Some(0)), runs(&draw(&smooth)).colors());
    assert_eq!(with(&smooth, &|it| it.noise = Some(200)).len(), 12);

    let line_art = Island { paper: Some(WHITE), ..island.clone() };
    assert_eq!(with(&line_art, &|it| it.unit = Some(Unit::Color)), [color(WHITE)]);
    let mut exclave = draw(&super::island());
    rectangle(&mut exclave, [5, 5, 9, 9], island.color(0));
    assert_eq!(see(&exclave).colors.len(), 12);
    assert_eq!(see_with(&exclave, |it| it.unit = Some(Unit::Area)).unwrap().colors.len(), 13);
}

#[test]
fn a_list_of_colours_names_the_provinces_even_if_they_have_moved_a_little() {
    let island = Island { ink: Some((BLACK, 2.0)), sea: WHITE, smooth: true, ..island() };
    let moved = |[red, green, blue, _]: [u8; 4]| Color::new(red + 2, green - 1, blue);
    let mut listed: Vec<Color> = (1..12).map(|number| moved(island.color(number))).collect();
    listed.sort_unstable();
    let art = see_with(&draw(&island), |it| it.colors = Some(listed.clone())).unwrap();
    assert_eq!(art.colors, listed);
    assert_eq!(Vec::from_iter(art.unlisted.iter().map(|patch| patch.color)), [color(island.color(0))]);
}

#[test]
fn spare_colours_are_new_and_distinct() {
    let first: Vec<Color> = spare_colors([]).take(3).collect();
    let more: BTreeSet<Color> = spare_colors(first.clone()).take(70_000).collect();
    assert!(more.len() == 70_000 && first.iter().all(|color| !more.contains(color)));
}
