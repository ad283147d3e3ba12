//! The textures that a map names: whether each is there, whole, and of the shape that its use needs.

use std::collections::HashSet;

use mapwright_container::NameHash;
use mapwright_container::mapgeo::MapGeo;
use mapwright_container::prop::Bin;
use mapwright_diagnostic::{Finding, Place, Severity, quote};
use mapwright_texture::{Container, Header, Shape};

use super::outdated::TEXTURE_PATH;
use crate::dump::label;
use crate::game::Reach;
use crate::limits::{Budget, items_of_text};
use crate::model::references::{self, Reference};
use crate::{AssetPath, Error, FileKind, Game, Map, PathHash, codes};

/// What a look at a texture's file showed.
#[derive(Clone, Debug)]
pub(crate) enum Verdict {
    Valid(Header),
    Refused(mapwright_texture::Error),
    /// It does not come out of its archive, for that reason.
    Unpackable(String),
}

/// One place that names a texture.
pub(crate) struct Use {
    pub(crate) path: AssetPath,
    pub(crate) place: Place,
    /// Such as `the material "Grass"`.
    user: String,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// The colour of the material with that path.
    Base(NameHash),
    Probe,
    Other,
    /// A `file` value in a field that may well name something else, such as a mesh.
    Unknown,
}

/// The uses in a bin. Of those that are alike, only the first is kept.
pub(crate) fn in_bin(name: &str, bin: &Bin<'_>, map: &Map, items: &mut Budget) -> Result<Vec<Use>, Error> {
    let (mut uses, mut seen, mut spent) = (Vec::new(), HashSet::new(), Ok(()));
    references::each(bin, |Reference { path, offset, field, owner, object }| {
        let material = map.materials.get(&object);
        let role = match &path {
            _ if field == const { NameHash::of("CubemapProbePath") } => Role::Probe,
            _ if material.is_some_and(|own| own.base_color_texture.as_ref() == Some(&path)) => {
                Role::Base(object)
            }
            AssetPath::Text(path) if FileKind::of_name(path) == Some(FileKind::Texture) => Role::Other,
            AssetPath::Text(_) => return,
            AssetPath::Hash(_) if field == TEXTURE_PATH => Role::Other,
            AssetPath::Hash(_) => Role::Unknown,
        };
        if spent.is_err() || !seen.insert((path.path_hash(), role)) {
            return;
        }
        let own_name = owner.get(NameHash::of("name")).and_then(|name| name.as_str());
        let user = match (material, own_name) {
            (Some(material), _) => format!("the material {}", quote(&material.title())),
            (_, Some(name)) if role == Role::Probe => format!("the probe {}", quote(&name.to_str())),
            _ => format!("`{}` of a {}", label(field), label(owner.class())),
        };
        spent = items.spend(name, items_of_text(path.to_string().as_bytes()) as u64);
        uses.push(Use { path, place: Place::offset(name, offset), user, role });
    });
    spent.map(|()| uses)
}

/// The lightmaps and other textures that meshes name themselves.
pub(crate) fn in_geometry(name: &str, geometry: &MapGeo<'_>, items: &mut Budget) -> Result<Vec<Use>, Error> {
    let (mut uses, mut seen) = (Vec::new(), HashSet::new());
    for mesh in geometry.meshes() {
        for path in mesh.textures().filter(|path| !path.is_empty() && seen.insert(path.as_bytes())) {
            items.spend(name, items_of_text(path.as_bytes()) as u64)?;
            let (path, place) =
                (AssetPath::Text(path.to_str().into_owned()), Place::offset(name, mesh.offset));
            uses.push(Use { path, place, user: format!("mesh {}", mesh.index), role: Role::Other });
        }
    }
    Ok(uses)
}

impl Use {
    /// Takes the path that has its hash.
    pub(crate) fn spell(&mut self, path: &str) {
        if self.role == Role::Unknown && FileKind::of_name(path) == Some(FileKind::Texture) {
            self.role = Role::Other;
        }
        self.path = AssetPath::Text(path.to_owned());
    }

    /// `is_needed` if the map visibly breaks without it.
    pub(crate) fn missing(&self, is_needed: bool, meant: Option<&str>) -> Finding {
        let noun = if self.role == Role::Unknown { "file" } else { "texture" };
        let (what, add) = match &self.path {
            AssetPath::Text(path) => (quote(path), "add the file to the mod at that path".to_owned()),
            AssetPath::Hash(hash) => (
                format!("with the hash {hash}"),
                "add the file to the mod at the path that was hashed".to_owned(),
            ),
        };
        let message =
            format!("{} names the {noun} {what}, which neither the mod nor the game has", self.user);
        let help = match meant {
            Some(meant) => format!("did you mean {}? Otherwise {add}", quote(meant)),
            None => format!("correct the path, or {add}"),
        };
        let finding = Finding::new(&codes::TEXTURE_MISSING, self.place.clone(), message)
            .with_severity(if is_needed { Severity::Error } else { Severity::Warning })
            .with_help(help)
            .with_data("texture", self.path.to_string());
        meant.into_iter().fold(finding, |finding, meant| finding.with_data("meant", meant))
    }

    /// The finding if a texture with that header cannot serve here. `first` is the map's first valid probe.
    pub(crate) fn misshapen(
        &self,
        file: &str,
        header: Header,
        first: Option<(&Use, Header)>,
    ) -> Option<Finding> {
        let levels = |header: Header| (header.width, header.height, header.levels, header.format);
        let (fault, help) = match self.role {
            Role::Probe if !is_probe(header) => {
                let kind = if header.container == Container::Dds { "DDS" } else { ".tex" };
                let shape = if header.shape == Shape::Flat { "flat " } else { "" };
                let lack = match header.shape {
                    Shape::Cube if header.pictures != 6 => " without exactly six faces",
                    Shape::Cube if kind == "DDS" && !header.has_cube_flag => {
                        " without the cube flag in its first header"
                    }
                    _ => "",
                };
                (
                    format!("a {shape}{kind} ({header}){lack}, which crashes the game"),
                    "save it as a DDS cube map with six square faces".to_owned(),
                )
            }
            Role::Probe => {
                let (other, wanted) = first.filter(|(_, first)| levels(*first) != levels(header))?;
                (
                    format!(
                        "which is unlike what {} names ({header}, against {wanted}), and probes that differ crash the game",
                        other.user
                    ),
                    "give all probes the same size, levels and format".to_owned(),
                )
            }
            Role::Base(_) if header.shape != Shape::Flat => (
                format!("which is not the flat texture that its colour needs ({header})"),
                "save it as one picture".to_owned(),
            ),
            _ => return None,
        };
        let message = format!("{} names {}, {fault}", self.user, quote(&self.path.to_string()));
        let finding = Finding::new(&codes::TEXTURE_SHAPE, self.place.clone(), message).with_help(help);
        Some(
            finding
                .with_related(Place::file(file), "the texture")
                .with_data("texture", self.path.to_string()),
        )
    }
}

pub(crate) fn is_probe(header: Header) -> bool {
    header.has_cube_flag && header.pictures == 6 && header.width == header.height
}

/// The finding for a texture that no program could read. It stands at its use if that `has_line`.
pub(crate) fn damaged(file: &str, verdict: &Verdict, used: Option<&Use>, has_line: bool) -> Option<Finding> {
    let (fault, help) = match verdict {
        Verdict::Valid(_) => return None,
        Verdict::Refused(error) if !error.is_damage() => return None,
        Verdict::Refused(error @ mapwright_texture::Error::NotTexture(_)) => (
            error.to_string(),
            "save it as a .tex or .dds with a texture tool or plug-in; a new ending does not convert it",
        ),
        Verdict::Refused(error) => {
            (error.to_string(), "the file is cut short or damaged: export or copy it again")
        }
        Verdict::Unpackable(cause) => (cause.clone(), "the archive is damaged: download or pack it again"),
    };
    let message = format!("the texture {} is damaged: {fault}", quote(crate::kind::base_name(file)));
    let at = |place| Finding::new(&codes::TEXTURE_INVALID, place, message).with_help(help);
    let Some(used) = used else { return Some(at(Place::file(file))) };
    let finding = match has_line {
        true => at(used.place.clone()).with_related(Place::file(file), "the texture"),
        false => at(Place::file(file)).with_related(used.place.clone(), format!("{} names it", used.user)),
    };
    Some(finding.with_data("texture", used.path.to_string()))
}

/// The finding for a texture that has another shape than the game's, which it replaces.
pub(crate) fn unlike(file: &str, own: Header, shipped: Header) -> Option<Finding> {
    (own.shape != shipped.shape || is_probe(shipped) && !is_probe(own)).then(|| {
        let name = quote(crate::kind::base_name(file));
        let message =
            format!("{name} ({own}) has another shape than the game's file that it replaces ({shipped})");
        Finding::new(&codes::TEXTURE_SHAPE, Place::file(file), message)
            .with_help("save it in the shape and the kind of file that the game's has")
    })
}

/// The finding for a picture at `path` that was meant to replace the game's texture with another ending, unless that
/// `is_replaced` too.
pub(crate) fn misnamed(
    file: &str,
    path: &str,
    game: &Game,
    is_replaced: impl Fn(PathHash) -> bool,
) -> Result<Option<Finding>, Error> {
    let Some((stem, _)) = path.rsplit_once('.') else { return Ok(None) };
    for meant in [format!("{stem}.tex"), format!("{stem}.dds"), stem.to_owned()] {
        let hash = PathHash::of(&meant);
        let is_texture = FileKind::of_name(&meant) == Some(FileKind::Texture);
        if is_texture && !is_replaced(hash) && game.find(hash, Reach::All)?.is_some() {
            let [own, wanted] = [file, &meant].map(|name| quote(crate::kind::base_name(name)));
            let message = format!("{own} changes nothing: the game loads {wanted}");
            let help = format!(
                "save it as {wanted} with a texture tool or plug-in; a new ending does not convert it"
            );
            let finding = Finding::new(&codes::TEXTURE_UNUSED, Place::file(file), message);
            return Ok(Some(finding.with_help(help).with_data("texture", meant)));
        }
    }
    Ok(None)
}
