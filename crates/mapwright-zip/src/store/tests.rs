//! Failures and kills at every step. These need the private `Disk`.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use mapwright_source::{Folder, Memory, Source};

use super::{Disk, Installed, Store, children};
use crate::Error;

fn old() -> Memory {
    Memory::new().with("map.json", "old").with("gone.png", "old")
}

fn new() -> Memory {
    Memory::new().with("map.json", "new").with("art/added.png", "new")
}

fn installed(store: &Store) -> Option<Memory> {
    let folder = Folder::new(store.maps.join("isle")).ok()?;
    Some(folder.names().iter().map(|name| (name, folder.read(name, 99).unwrap().into_owned())).collect())
}

fn store_with(data: &Path, map: Option<&Memory>) -> Store {
    let store = Store::new(data);
    if let Some(map) = map {
        assert_eq!(store.install("isle", map, false).unwrap(), Installed::New);
    }
    store
}

fn assert_tidy(store: &Store) {
    let left = children(store.maps.parent().unwrap()).unwrap();
    assert!(left.iter().all(|name| name == "maps" || name == "import.lock"), "{left:?}");
}

/// Runs `change` with each step failing in turn: alone, as on a full disk, and with all later ones, as
/// if the process had died there.
fn fail_at_each_step(
    before: Option<Memory>,
    after: Option<Memory>,
    change: fn(&Store, &Disk) -> Result<(), Error>,
) {
    for (may_exchange, for_good) in [(true, false), (true, true), (false, false), (false, true)] {
        for failing in 0.. {
            let data = tempfile::tempdir().unwrap();
            let store = store_with(data.path(), before.as_ref());
            let steps = Cell::new(0);
            let before_step = || match steps.replace(steps.get() + 1) {
                step if step == failing || for_good && step > failing => {
                    Err(io::ErrorKind::StorageFull.into())
                }
                _ => Ok(()),
            };
            let outcome = change(&store, &Disk { before_step: &before_step, may_exchange });
            let expected = if outcome.is_ok() { &after } else { &before };
            if !for_good {
                assert_eq!(&installed(&store), expected, "step {failing}, at once");
            }
            if !for_good && outcome.is_err() {
                assert_tidy(&store);
            }
            store.tidy().unwrap();
            assert_eq!(&installed(&store), expected, "step {failing}, after tidying");
            assert_tidy(&store);
            if steps.get() <= failing {
                assert!(outcome.is_ok() && failing > 3);
                break;
            }
        }
    }
}

fn install(store: &Store, disk: &Disk) -> Result<(), Error> {
    store.install_on(disk, "isle", &new(), true).map(drop)
}

#[test]
fn a_failed_install_leaves_nothing() {
    fail_at_each_step(None, Some(new()), install);
}

#[test]
fn a_failed_replacement_leaves_the_old_map() {
    fail_at_each_step(Some(old()), Some(new()), install);
}

#[test]
fn a_failed_removal_leaves_the_whole_map() {
    fail_at_each_step(Some(old()), None, |store, disk| store.remove_on(disk, "isle").map(drop));
}

const CHILD: &str = "MAPWRIGHT_ZIP_TEST_CHILD";
const STOPPED: &str = "stopped at the step";

/// Replaces the map, but stands still at one step until it is killed.
fn be_the_child(orders: &str) {
    let [stop, may_exchange, data] = orders.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        panic!("{orders}")
    };
    let steps = Cell::new(0);
    let before_step = || {
        if steps.replace(steps.get() + 1).to_string() == stop {
            writeln!(io::stdout(), "\n{STOPPED}")?;
            io::stdin().read_exact(&mut [0])?;
        }
        Ok(())
    };
    install(&Store::new(data), &Disk { before_step: &before_step, may_exchange: may_exchange == "true" })
        .unwrap();
}

/// Kills a process that is replacing the map, unless it has fewer steps than `stop`.
fn kill_at(stop: usize, may_exchange: bool, data: &Path) -> bool {
    let mut child = Command::new(env::current_exe().unwrap())
        .args(["--exact", "store::tests::a_killed_process_leaves_one_whole_map"])
        .env(CHILD, format!("{stop} {may_exchange} {}", data.display()))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let stopped = lines.any(|line| line.unwrap() == STOPPED);
    if stopped {
        child.kill().unwrap();
    }
    assert_eq!(child.wait().unwrap().success(), !stopped);
    stopped
}

#[test]
fn a_killed_process_leaves_one_whole_map() {
    if let Ok(orders) = env::var(CHILD) {
        return be_the_child(&orders);
    }
    for may_exchange in [true, false] {
        let mut seen = Vec::new();
        for stop in 0.. {
            let data = tempfile::tempdir().unwrap();
            let store = store_with(data.path(), Some(&old()));
            if !kill_at(stop, may_exchange, data.path()) {
                break;
            }
            if may_exchange && cfg!(target_os = "linux") {
                assert!([Some(old()), Some(new())].contains(&installed(&store)), "step {stop}");
            }
            // Coilbox empties its own staging folder whenever it imports.
            let _ = fs::remove_dir_all(data.path().join("conquest/map-staging"));
            assert_eq!(store.install("other", &old(), false).unwrap(), Installed::New);
            assert_tidy(&store);
            seen.push(installed(&store));
        }
        seen.dedup();
        assert_eq!(seen, [Some(old()), Some(new())]);
    }
}
