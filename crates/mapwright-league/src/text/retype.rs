//! Gives a value another type, where nothing of it is lost.

use mapwright_bintext::{Node, Role};
use mapwright_container::prop::{Kind, Type};

use super::edits::{Edits, unquoted};
use super::fixes::Change;

/// The change that gives `node` the type `expected`, such as `file`, `list[link]` or `string or hash`.
///
/// It is certain where the game is sure to get the same value: a path as a `file`, or an integer that fits.
pub(super) fn change(node: Node<'_>, expected: &str) -> Option<Change> {
    let (field, ty) = expected.split(" or ").find_map(|name| wanted(node, name))?;
    let (old, mut edits) = (field.ty(), Edits::new());
    let mut certain = true;
    let mut convert = |value: Node<'_>, kind: Kind| {
        let from = value.ty().kind;
        certain &= from == kind
            || kind == Kind::File && value.text().starts_with(['"', '\''])
            || from.range().and(kind.range()).is_some();
        let text = if from == kind { value.text().to_owned() } else { rewritten(value, kind)? };
        edits.extend((text != value.text()).then(|| (value.value_range(), text)));
        Some(())
    };
    match (old.kind, ty.kind) {
        _ if old == ty || field.type_text().contains("hash[") => return None,
        (Kind::Map, Kind::Map)
        | (Kind::Option, Kind::Option)
        | (Kind::List | Kind::List2 | Kind::Option, Kind::List | Kind::List2) => {
            for child in field.children() {
                convert(child, if child.role() == Role::Key { ty.key } else { ty.item })?;
            }
        }
        (from, to) if from.is_collection() || to.is_collection() => return None,
        (_, to) => convert(field, to)?,
    }
    edits.push((field.type_range(), ty.to_string()));
    let of = field.name().and_then(crate::known_name).map(|name| format!(" of `{name}`")).unwrap_or_default();
    Some(Change { title: format!("change the type{of} from `{old}` to `{ty}`"), certain, edits })
}

/// The field whose type must change, and its new type.
fn wanted<'a>(node: Node<'a>, name: &str) -> Option<(Node<'a>, Type)> {
    let field = if node.role() == Role::Field { node } else { node.parent()? };
    let kinds: Option<Vec<Kind>> =
        name.trim_end_matches(']').split(['[', ',']).map(|part| Kind::from_name(part.trim())).collect();
    let mut ty = field.ty();
    match (kinds?.as_slice(), node.role()) {
        (&[_, key, value], _) => ty = Type::map(key, value),
        (&[kind, item], _) => ty = Type::holding(kind, item),
        (&[key], Role::Key) => ty.key = key,
        (&[kind], Role::Field) if kind.is_collection() => ty.kind = kind,
        (&[kind], Role::Field) => ty = kind.into(),
        (&[item], _) if !item.is_collection() => ty.item = item,
        _ => return None,
    }
    Some((field, ty)).filter(|_| ty.key.is_key() && (ty.kind == Kind::Map) == (field.ty().kind == Kind::Map))
}

/// How the same value is written as a `to`.
fn rewritten(node: Node<'_>, to: Kind) -> Option<String> {
    use Kind::{Bool, Embed, F32, File, Flag, Hash, Link, Pointer, Rgba, Vec2, Vec3, Vec4};
    let (from, text) = (node.ty().kind, node.text());
    let same = || Some(text.to_owned());
    let is_quoted = text.starts_with(['"', '\'']);
    match (from, to) {
        // An empty path means none, and its hash would not.
        (Kind::String, File | Hash | Link) if unquoted(text) == Some("") => Some("0x0".to_owned()),
        (Kind::String | File | Hash | Link, Kind::String | File | Hash | Link) if is_quoted => same(),
        (Hash | Link, Hash | Link) if text.len() <= 10 => same(),
        (Bool | Flag, Bool | Flag) | (Embed, Pointer) => same(),
        (Pointer, Embed) => node.class().and(same()),
        (_, Vec2 | Vec3 | Vec4) => {
            let parts = text
                .trim_matches(['{', '}'])
                .split([',', '\n'])
                .map(str::trim)
                .filter(|part| !part.is_empty());
            let parts = parts.map(|part| part.parse::<f32>().ok()).collect::<Option<Vec<_>>>()?;
            let numbers = match (from, to, parts.as_slice()) {
                (Rgba, Vec4, _) => parts.iter().map(|byte| byte / 255.0).collect(),
                (Vec3, Vec4, &[x, y, z]) => vec![x, y, z, if is_color(node) { 1.0 } else { 0.0 }],
                (F32, Vec4, &[x]) if !is_color(node) => vec![x, 0.0, 0.0, 0.0],
                (Vec4, Vec3, &[x, y, z, 0.0]) => vec![x, y, z],
                // The two numbers of a map's bounds are X and Z.
                (Vec3, Vec2, &[x, 0.0, other] | &[x, other, 0.0]) => vec![x, other],
                _ => return None,
            };
            Some(format!("{{ {} }}", numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(", ")))
        }
        (File | Hash | Link, _) => None,
        _ => number_as(unquoted(text).unwrap_or(text), to),
    }
}

fn number_as(text: &str, to: Kind) -> Option<String> {
    let float = text.parse::<f32>().ok().filter(|number| number.is_finite());
    let whole = match text {
        "true" | "false" => Some(i128::from(text == "true")),
        _ => text.parse().ok().or(float.filter(|number| number.fract() == 0.0).map(|number| number as i128)),
    };
    match to {
        Kind::Bool | Kind::Flag => {
            whole.filter(|whole| matches!(whole, 0 | 1)).map(|whole| (whole == 1).to_string())
        }
        Kind::F32 => float
            .filter(|number| whole.is_none_or(|whole| *number as i128 == whole))
            .map(|number| number.to_string()),
        _ => whole
            .filter(|whole| to.range().is_some_and(|range| range.contains(whole)))
            .map(|whole| whole.to_string()),
    }
}

/// Whether the field's name says that it is a colour, whose fourth number is an alpha.
fn is_color(node: Node<'_>) -> bool {
    node.name().and_then(crate::known_name).is_some_and(|name| name.to_ascii_lowercase().contains("color"))
}
