use crate::sandbox::{IRONLARK_MAP, Sandbox};

#[test]
fn an_install_is_checked_with_its_configuration() {
    let sandbox = Sandbox::new().with_sample("ironlark", "game/assets");
    sandbox.write("game/config/server.toml", "[session]\naddons = []");
    sandbox.run("check game").exits(1).prints("`session.addons` is retired").prints("server.toml:2:1");
    sandbox.run("check game/config/server.toml").exits(1).prints("`session.addons` is retired");
    sandbox.run("inspect game").exits(0).prints("mapwright:lantern-isle");
    sandbox.run("check game/assets/config/server.toml").exits(0);
}

#[test]
fn another_program_s_server_toml_is_passed_over() {
    let sandbox = Sandbox::isle();
    sandbox.write("config/server.toml", "port = 80");
    sandbox.run("check .").exits(0);
}

#[test]
fn a_session_that_does_not_start_names_only_a_map_that_was_chosen() {
    let sandbox = Sandbox::new().with_sample("ironlark", "game");
    sandbox.run("list game --map acme:quay").exits(0).prints("no session starts").prints("set to acme:quay");
    sandbox.write("game/config/server.toml", "[session");
    let listing = sandbox.run("list game").exits(0).prints("no session starts until server.toml is fixed");
    let joining = sandbox.run("join game --host game").exits(1).prints("does not start");
    assert!(!listing.out.contains("badgrass") && !joining.out.contains("badgrass"));
}

#[test]
fn a_mod_that_is_named_as_a_map_is_told_what_it_lacks() {
    let sandbox = Sandbox::new().with_sample("ironlark", ".");
    std::fs::remove_file(sandbox.path(IRONLARK_MAP).join("map.toml")).unwrap();
    sandbox.run(&format!("check {IRONLARK_MAP}")).exits(1).prints("no file \"map.toml\"");
    sandbox.run("check workshop").exits(2).complains("no map");
}
