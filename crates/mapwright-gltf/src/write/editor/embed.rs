//! Points a document at the one run of bytes that now holds its buffers and images.

use std::collections::HashMap;
use std::ops::Range;

use serde_json::json;

use super::Editor;
use super::json::{index, member, patch, patched, value};

const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

impl Editor {
    /// The buffers with data become the first. Those without any follow it.
    pub(super) fn join_buffers(&mut self, starts: &[Option<usize>]) {
        let is_fallback =
            |buffer: &str| member(buffer, "extensions").pick(MESHOPT).iter().any(|it| !it.is_absent());
        let old = std::mem::take(&mut self.buffers);
        let first = old.iter().zip(starts).find(|(buffer, start)| start.is_some() && !is_fallback(buffer));
        self.buffers.push(patched(first.map_or("{}", |(buffer, _)| buffer), &[("uri", None)]));
        let moved = |(buffer, start): (String, &Option<usize>)| {
            start.map(|start| (0, start)).unwrap_or_else(|| {
                self.buffers.push(buffer);
                (self.buffers.len() - 1, 0)
            })
        };
        let moves: Vec<(usize, usize)> = old.into_iter().zip(starts).map(moved).collect();
        let follow = |user: &str| {
            let before = index(member(user, "buffer"))?;
            let &(buffer, start) = moves.get(before).filter(|&&after| after != (before, 0))?;
            let offset = index(member(user, "byteOffset")).unwrap_or(0).saturating_add(start);
            Some(patched(user, &[("buffer", value(buffer)), ("byteOffset", value(offset))]))
        };
        for view in &mut self.views {
            for key in MESHOPT {
                let extensions = member(view, "extensions").as_str();
                if let Some(packed) = follow(member(extensions, key).as_str()) {
                    *view =
                        patched(view, &[("extensions", Some(patched(extensions, &[(key, Some(packed))])))]);
                }
            }
            if let Some(followed) = follow(view) {
                *view = followed;
            }
        }
    }

    pub(super) fn embed_images(&mut self, places: &[Option<(Range<usize>, &str)>]) {
        let mut views = HashMap::new();
        for (image, place) in self.images.iter_mut().zip(places) {
            let Some((bytes, kind)) = place else { continue };
            let view = *views.entry(bytes.start).or_insert_with(|| {
                let view = json!({"buffer": 0, "byteLength": bytes.len(), "byteOffset": bytes.start});
                self.views.push(view.to_string());
                self.views.len() - 1
            });
            patch(image, &[("uri", None), ("bufferView", value(view)), ("mimeType", value(*kind))]);
        }
    }
}
