use std::collections::{BTreeMap, BTreeSet};

use mapwright_core::with_causes;
use mapwright_diagnostic::{count, list, quote};
use mapwright_texture::{Header, Image, Shape, Texture};

use crate::{AssetPath, Assets};

/// Textures whose fault gets a note of its own.
const MOST_NOTES: usize = 20;

/// Decodes a map's textures one at a time, and keeps track of those that cannot be had.
#[derive(Debug)]
pub struct Textures<'a> {
    assets: &'a Assets<'a>,
    limits: &'a mapwright_texture::Limits,
    /// Those that the game may have.
    absent: BTreeSet<String>,
    /// The name of each other one, and what is wrong with it.
    faulty: BTreeMap<String, String>,
}

impl<'a> Textures<'a> {
    /// Takes them from `assets`.
    pub fn new(assets: &'a Assets<'a>, limits: &'a mapwright_texture::Limits) -> Self {
        Self { assets, limits, absent: BTreeSet::new(), faulty: BTreeMap::new() }
    }

    /// The header of a texture, if it is there and has one.
    pub fn header(&self, path: &AssetPath) -> Option<Header> {
        Header::parse(&self.assets.peek(path, Header::MAX_LEN).ok()??).ok()
    }

    /// A texture, halved until it fits the side that `side` chooses. `None`, and a note, if it cannot be had.
    pub fn decode(&mut self, path: &AssetPath, side: impl FnOnce(&Header) -> u32) -> Option<Image> {
        let name = match path {
            AssetPath::Text(text) => quote(text),
            AssetPath::Hash(hash) => hash.to_string(),
        };
        let fault = match self.assets.read(path) {
            Ok(None) if !self.assets.has_game() => {
                self.absent.insert(name);
                return None;
            }
            Ok(None) => "neither the map's files nor the game have it".to_owned(),
            Ok(Some(file)) => match self.image(&file, side) {
                Ok(image) => return Some(image),
                Err(fault) => fault,
            },
            Err(error) => with_causes(&error),
        };
        self.faulty.insert(name, fault);
        None
    }

    fn image(&self, file: &[u8], side: impl FnOnce(&Header) -> u32) -> Result<Image, String> {
        let texture = Texture::parse(file, self.limits).map_err(|error| error.to_string())?;
        match texture.header() {
            header if header.shape != Shape::Flat => Err(format!("it is not flat ({header})")),
            header => texture.decode_within(side(header)).map_err(|error| error.to_string()),
        }
    }

    /// What could not be had, and why. Each is a phrase that goes on from "left out: ".
    pub fn left_out(&self) -> Vec<String> {
        let (first, rest) = (self.faulty.iter().take(MOST_NOTES), self.faulty.keys().skip(MOST_NOTES));
        let mut notes: Vec<_> = first.map(|(name, fault)| format!("the texture {name}: {fault}")).collect();
        if rest.len() > 0 {
            let (textures, names) = (count(rest.len(), "more texture"), list(rest));
            notes.push(format!("{textures} that cannot be used: {names}"));
        }
        if !self.absent.is_empty() {
            let (textures, names) = (count(self.absent.len(), "texture"), list(&self.absent));
            notes.push(format!(
                "{textures} that the map's files lack; pass --game to use the game's: {names}"
            ));
        }
        notes
    }
}
