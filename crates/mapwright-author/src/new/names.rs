//! Titles, and placeholder names for provinces.

use std::collections::HashSet;

const HEADS: [&str; 23] = [
    "Alder", "Bram", "Cold", "Dun", "Elm", "Fern", "Gold", "Hart", "Iron", "Kings", "Lark", "Marl", "Nor",
    "Oak", "Pike", "Quarry", "Rook", "Salt", "Thorn", "Ul", "Vine", "West", "Yar",
];
const MIDDLES: [&str; 10] = ["en", "ing", "er", "an", "el", "is", "or", "ick", "ow", "ad"];
const TAILS: [&str; 17] = [
    "mere", "ford", "wick", "dale", "holt", "moor", "stead", "fell", "haven", "combe", "mark", "ley", "ness",
    "bourne", "garth", "shaw", "ton",
];

/// Names without end, no two of which give the same id. The shortest come first.
pub(crate) fn placeholders() -> impl Iterator<Item = String> {
    let mut used = HashSet::new();
    (0..).map(placeholder).filter(move |name| used.insert(name.clone()))
}

fn placeholder(number: usize) -> String {
    // The two lengths share no factor, so every pair comes up before any comes again.
    let (head, tail) = (HEADS[number % HEADS.len()], TAILS[number % TAILS.len()]);
    let mut middle = String::new();
    let mut round = number / (HEADS.len() * TAILS.len());
    while round > 0 {
        middle.push_str(MIDDLES[(round - 1) % MIDDLES.len()]);
        round = (round - 1) / MIDDLES.len();
    }
    [head, &middle, tail].concat()
}

/// `salt-marsh` as `Salt Marsh`.
pub(crate) fn title(name: &str) -> String {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_uppercase().chain(letters).collect::<String>())
    };
    let words: Vec<String> = name.split(['-', '_', ' ', '.']).filter_map(capitalised).collect();
    if words.is_empty() { "New Map".to_owned() } else { words.join(" ") }
}
