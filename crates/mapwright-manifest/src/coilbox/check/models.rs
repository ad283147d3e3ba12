use std::cell::RefCell;
use std::ops::Range;

use super::fields::{Fields, Need, reject};
use super::keys;
use super::rules::{self, Rule};
use crate::coilbox::json::{Node, Object, Path};
use crate::coilbox::{Model, ModelSource, Size};

const EXAMPLE: &str = r#"{ "model": { "file": "mill.glb" }, "pos": [250, 80] }"#;

pub(super) fn read(root: &Fields<'_>, size: Option<Size>) -> (Vec<Model>, Vec<Range<usize>>) {
    let (mut models, mut spans) = (Vec::new(), Vec::new());
    root.each_object("models", Need::Optional, EXAMPLE, |list, index, object| {
        let source = object.get("model").and_then(Node::object);
        let label =
            ["file", "game"].into_iter().find_map(|key| (rules::NOT_BLANK.read)(source.as_ref()?.get(key)?));
        let extra = RefCell::default();
        let fields = Fields::new(object, Path::Index(list, index, label.as_deref()), &keys::MODEL, &extra);
        if let Some(model) = model(&fields, source, size) {
            models.push(model);
            spans.push(fields.object.node.span());
        }
    });
    (models, spans)
}

fn model(fields: &Fields<'_>, source: Option<Object<'_>>, size: Option<Size>) -> Option<Model> {
    let errors_before = fields.input().error_count();
    let model = model_source(fields, source);
    let pos = fields.position("pos", Need::Required, size);
    let height = fields.optional("height", &rules::NUMBER);
    let rotation = fields.optional("rotation", &rules::NUMBER);
    let scale = fields.optional("scale", &Rule { example: "1.5", ..rules::POSITIVE });
    if fields.input().error_count() == errors_before
        && matches!(&model, Some(ModelSource::File(file)) if file.contains(':'))
    {
        let problem = "cannot be placed, because its file's name has a colon";
        reject(
            fields.object.at("model"),
            &fields.path,
            problem,
            "rename the file or folder without the colon",
            None,
        );
    }
    Some(Model { model: model?, pos: pos?, height, rotation, scale, extra: fields.take_extra() })
}

fn model_source(entry: &Fields<'_>, source: Option<Object<'_>>) -> Option<ModelSource> {
    const HELP: &str = r#"write { "file": "mill.glb" } for a file of the map, or { "game": "pinetree" } for a model of the game"#;
    let Some(source) = source else {
        let wanted = "an object with either \"file\" or \"game\"";
        entry.mismatch("model", Need::Required, (wanted, r#"{ "file": "mill.glb" }"#), |_| false);
        return None;
    };
    let fields = entry.nested("model", source, &keys::SOURCE);
    let problem = match (fields.object.get("file"), fields.object.get("game")) {
        (Some(_), None) => {
            return fields
                .file("file", Need::Required, &rules::MODEL_FILE, &[".gltf", ".glb"])
                .map(ModelSource::File);
        }
        (None, Some(_)) => return fields.required("game", &rules::NOT_BLANK).map(ModelSource::Game),
        (Some(_), Some(_)) => "has both \"file\" and \"game\", and may have only one",
        (None, None) => "has neither \"file\" nor \"game\"",
    };
    entry.reject("model", problem, HELP);
    None
}
