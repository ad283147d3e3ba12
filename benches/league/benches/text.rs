//! Compiling and printing ritobin text beside `ltk_ritobin`. Each is meant to be at least 3 times as fast.

use std::hint::black_box;
use std::io::Cursor;

use bench_league::{Runners, bin, race};
use ltk_ritobin::print::PrintConfig;
use ltk_ritobin::{Cst, HashMapProvider, Print};
use mapwright_bintext::{Limits, Names, compile, compile_with_outline, print};

/// The names of a map's classes and fields, and the further ones of the generated bin.
fn known() -> impl Iterator<Item = &'static str> {
    let own = ["Sampler", "Parameter", "Curve", "Emitter", "emitters"];
    include_str!("../../../crates/mapwright-league/src/dump/names.txt").lines().chain(own)
}

fn our_compile(text: &str) -> Vec<u8> {
    let checked =
        compile("a.py", text.as_bytes(), &Limits::default()).expect("the text is within the limits");
    checked.value.expect("the text is valid")
}

fn peer_compile(text: &str) -> Vec<u8> {
    let bin = Cst::parse(text).build_bin(text).into_result().expect("the text is valid");
    let mut bytes = Cursor::new(Vec::new());
    bin.to_writer(&mut bytes).expect("memory can be written to");
    bytes.into_inner()
}

fn main() {
    let (bin, limits) = (bin(), Limits::default());
    let (mut names, mut peer_names) = (Names::new(), HashMapProvider::new());
    for name in known() {
        names.add_name(name);
        peer_names.insert_field(ltk_hash::BinHash(mapwright_container::NameHash::of(name).0), name);
        peer_names.insert_type(ltk_hash::BinHash(mapwright_container::NameHash::of(name).0), name);
    }
    let our_print = || print(&bin, &names, &limits).expect("the bin is valid").text;
    let peer_print = || {
        let parsed = ltk_meta::Bin::from_reader(&mut Cursor::new(&bin)).expect("the bin is valid");
        parsed
            .print_with_config(PrintConfig::default().with_hashes(&peer_names))
            .expect("the bin can be printed")
    };

    let text = our_print();
    for text in [&text, &peer_print()] {
        assert!(
            our_compile(text) == bin && peer_compile(text) == bin,
            "each gives the bin from either's text"
        );
    }
    println!("bin: {} bytes; text: {} bytes", bin.len(), text.len());

    let peer = || drop(black_box(peer_compile(&text)));
    let outlined = || drop(black_box(compile_with_outline("a.py", text.as_bytes(), &limits)));
    let contests: [(&str, Runners); 3] = [
        ("compile", [&|| drop(black_box(our_compile(&text))), &peer]),
        ("compile with the outline", [&outlined, &peer]),
        ("print", [&|| drop(black_box(our_print())), &|| drop(black_box(peer_print()))]),
    ];
    for (name, runners) in contests {
        let [ours, peer] = race(runners, 2);
        let ratio = peer.div_duration_f64(ours);
        println!("{name}: {ours:.1?} against {peer:.1?}, {ratio:.1} times faster");
        assert!(ratio >= 3.0, "{name} is meant to be at least 3 times as fast");
    }
}
