//! What can be wrong with a table whose every line was read.

use std::collections::HashMap;

use mapwright_diagnostic::{Finding, Group, Place, count, quote};

use super::{ColorTable, Entry, codes};

const NAME_THE_ENCODING: &str = "name the table's encoding with `--encoding`: Paradox's games and \
                                            Western Windows use `--encoding windows-1252`";

pub(super) fn empty(table: &ColorTable) -> Option<Finding> {
    table.entries().is_empty().then(|| {
        let file = table.decoded.text.file();
        let but = if table.spare().is_empty() { "" } else { ", only spare colours or the placeholder 0" };
        Finding::new(&codes::COLOR_TABLE_EMPTY, Place::file(file), format!("{file} lists no province{but}"))
            .with_help("add a row like 1;58;123;213;Alder Fen for each, or trace without a table")
    })
}

/// Takes out the ids and names that would be garbled, and warns of them and of such values.
pub(super) fn drop_garbled(table: &mut ColorTable) -> Option<Finding> {
    let ColorTable { contents, decoded } = table;
    if !decoded.has_errors {
        return None;
    }
    let (mut rows, mut garbled, encoding) = (Group::default(), 0, decoded.encoding);
    for entry in &mut contents.entries {
        let [id, name] =
            [&mut entry.id, &mut entry.name].map(|text| text.take_if(|text| decoded.is_garbled(text)));
        let has_value =
            contents.properties.values(entry.cells.clone()).any(|value| decoded.is_garbled(value));
        let parts = [(id.is_some(), "the id"), (name.is_some(), "the name"), (has_value, "a value")];
        if let Some((_, part)) = parts.into_iter().find(|&(is_garbled, _)| is_garbled) {
            garbled += 1;
            rows.add(|| {
                let message = format!("{part} is not {encoding}, and is left out");
                Finding::new(&codes::COLOR_TABLE_ENCODING, decoded.place(entry.span.clone()), message)
                    .with_help(NAME_THE_ENCODING)
            });
        }
    }
    rows.finish_as(format!("text that is not {encoding} is left out of {}", count(garbled, "entry")))
}

pub(super) fn repeated_ids(table: &ColorTable) -> Option<Finding> {
    let with_ids = || table.entries().iter().filter_map(|entry| Some((entry.id.as_deref()?, entry)));
    // Most tables count upwards, which is quicker to see.
    if with_ids().map(|(id, _)| (id.len(), id)).is_sorted_by(|a, b| a < b) {
        return None;
    }
    let mut holders: HashMap<&str, &Entry> = HashMap::with_capacity(table.entries().len());
    let repeats = with_ids().filter_map(|(id, entry)| {
        let first = *holders.entry(id).or_insert(entry);
        (first.span != entry.span).then_some((id, first, entry))
    });
    let repeat = |(id, first, entry): (&str, &Entry, &Entry)| {
        let message = format!("the id {} is listed on line {} already", quote(id), first.line);
        Finding::new(&codes::ID_LISTED_TWICE, table.place(entry), message)
            .with_help("give each entry an id of its own")
            .with_data("id", id)
            .with_data("lines", [first.line, entry.line])
    };
    Group::of(repeats, repeat).finish("id")
}
