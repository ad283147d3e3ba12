use crate::sandbox::Sandbox;

#[test]
fn colours_come_from_the_image_or_from_a_table() {
    let sandbox = Sandbox::isle();
    let colors = |rest: &str| {
        sandbox.run(&format!("trace isle/provinces.png --format json {rest}")).exits(0).json()["colors"]
            .clone()
    };
    assert_eq!(colors("")[0], "#3c8058");
    assert_eq!(colors("--colors isle/map.json --threads 1")[0], "#3f7fc4");
    sandbox.run("trace isle/provinces.png --colors isle/map.json").exits(0).prints("Harrowmouth");
}

#[test]
fn lint_and_bad_input_are_reported() {
    let sandbox = Sandbox::isle();
    sandbox.write("colors.txt", "#3f7fc4\r\n#010203\r\n");
    sandbox.run("trace isle/provinces.png --colors colors.txt --lint").prints("#010203").prints(", pixel ");
    sandbox.write("colors.txt", "#3f7fc4\n#12345\n");
    sandbox.run("trace isle/provinces.png --colors colors.txt").exits(1).prints("colors.txt:2");
    sandbox.run("trace isle/map.json").exits(1).complains("isle/map.json");
    sandbox.run("trace none.png").exits(2).complains("none.png");
}
