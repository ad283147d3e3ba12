//! The colours of a Coilbox `map.json`, which need not be a finished map.

use super::{Contents, Entry, Form, codes, reject};
use crate::Color;
use crate::coilbox::default_id;
use crate::coilbox::json::{Input, Node, syntax};

pub(super) fn read(input: &Input<'_>) -> Contents {
    let root = match syntax::root_object(input) {
        Ok(root) => root,
        Err(malformed) => {
            input.error(malformed.finding(&codes::COLOR_TABLE, input));
            return Contents::default();
        }
    };
    let background = root.get("background").and_then(|node| color(node, || "background".into()));
    let Some(provinces) = root.get("provinces").and_then(Node::list) else {
        let help = "give a map.json, a definition.csv, or a list with one #rrggbb on each line";
        let patch =
            root.typo_of("provinces").filter(|_| root.get("provinces").is_none()).map(|(_, patch)| patch);
        reject(input, root.at("provinces").span(), "there is no list of \"provinces\"".into(), help, patch);
        return Contents::default();
    };
    let entries = provinces.enumerate().filter_map(|(index, node)| province(index, node)).collect();
    Contents { entries, background, form: Form::Manifest, ..Contents::default() }
}

fn province(index: usize, node: Node<'_>) -> Option<Entry> {
    let object = node.object();
    let get = |key| object.as_ref()?.get(key);
    let Some(written) = get("color") else {
        let help = "write it like { \"name\": \"Alder Fen\", \"color\": \"#3a7bd5\" }";
        let patch = object.as_ref().and_then(|object| object.typo_of("color")).map(|(_, patch)| patch);
        reject(node.input, node.span(), format!("provinces[{index}] has no \"color\""), help, patch);
        return None;
    };
    let color = color(written, || format!("provinces[{index}].color"))?;
    let [id, name] = ["id", "name"].map(|key| get(key).and_then(Node::name).map(String::from));
    let id = id.or_else(|| name.as_deref().map(default_id)).filter(|id| !id.is_empty());
    Some(Entry { id, name, ..Entry::new(color, written.span()) })
}

fn color(node: Node<'_>, path: impl FnOnce() -> String) -> Option<Color> {
    let color = node.text().and_then(|text| Color::from_hex(&text));
    if color.is_none() {
        let message = format!("{} must be a colour, but is {}", path(), node.describe());
        reject(
            node.input,
            node.span(),
            message,
            "write # and six hex digits, like \"#3a7bd5\"",
            node.change_to_color(),
        );
    }
    color
}
