//! What the names of objects, meshes and materials say about them.

use super::doors::Naming;

/// The characters of a name that count.
pub(super) const LONGEST: usize = 100;

/// The words of some names, in lower case.
pub(super) struct Words(Vec<String>);

impl Words {
    pub(super) fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let mut spaced = String::new();
        for name in names {
            let mut last = ' ';
            for letter in name.chars().take(LONGEST).chain([' ']) {
                spaced.extend((last.is_lowercase() && letter.is_uppercase()).then_some(' '));
                spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
                last = letter;
            }
        }
        Self(spaced.split_whitespace().map(str::to_owned).collect())
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_listed(word, list))
    }

    /// What a body passes through, unless it is the ground: "dead leaves" may be either.
    pub(super) fn is_soft(&self) -> bool {
        // Doors and tables have leaves too.
        let is_leaf = self.has("leaf leave") && !self.has("door doorway gate hatch shutter table");
        (is_leaf || self.has("foliage frond needle fern ivy vine flower cobweb smoke fog flame godray"))
            && !self.is_built()
    }

    /// What is soft only as thin sheets: a block or a cliff may have grass on it.
    pub(super) fn is_plant(&self) -> bool {
        self.has("grass weed reed plant bush shrub decal") && !self.is_built()
    }

    /// The sky and nothing else, as a "sky temple" is.
    pub(super) fn is_sky(&self) -> bool {
        const SKIES: &str = "sky skybox skydome skysphere";
        const BESIDES: &str =
            "dome box sphere icosphere cube cylinder plane mesh mat material day night background";
        let is_plain = |word: &String| word.len() <= 2 || is_listed(word, SKIES) || is_listed(word, BESIDES);
        self.has(SKIES) && self.0.iter().all(is_plain)
    }

    /// What stops a body, though it may be seen through or be named after what is near it.
    pub(super) fn is_built(&self) -> bool {
        self.has(
            "glass window fence railing rail grate grating grille bar cage wall floor ground terrain cliff rock \
             platform bridge tower roof ceiling stair pot bed box island hedge",
        )
    }

    pub(super) fn naming(&self) -> Naming {
        match self.has("door doorleaf gate portcullis") {
            true if !self.has("wall frame post pillar side  top above lintel") => Naming::Door,
            true => Naming::Doorway,
            false if self.has("doorway gateway gated") => Naming::Doorway,
            false => Naming::Other,
        }
    }

    pub(super) fn is_stairs(&self) -> bool {
        self.has("stair staircase stairway step")
    }

    /// What is there to stop a body, though it may be built in tiers.
    pub(super) fn is_barrier(&self) -> bool {
        self.has("wall fence barrier barricade parapet balustrade railing hedge") && !self.is_stairs()
    }

    /// What may be stacked like steps without being meant for climbing.
    pub(super) fn is_cargo(&self) -> bool {
        self.has("crate barrel chest shelf shelve sofa couch") && !self.is_stairs()
    }
}

/// Whether the word, or its singular, is in a list that has spaces between its own.
fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| word == listed || word.strip_suffix('s') == Some(listed))
}
