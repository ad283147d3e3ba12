//! What `[declares]` can hold.

/// What a mod brings to a session.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Declares {
    /// Whether `roles` holds `"gamemode"`, the only role that is declared.
    pub is_gamemode: bool,
    /// The names of its sounds, each a `.wav` or `.ogg` file beside the manifest.
    pub sounds: Vec<String>,
    /// Whether `body-rows` holds `"label"`, the only row there is.
    pub has_label_row: bool,
    /// The kinds of entity that it can spawn.
    pub archetypes: Vec<Archetype>,
    /// The half that runs on the host, if there is one.
    pub server: Option<Half>,
    /// The half that runs on each player's machine, if there is one.
    pub client: Option<Half>,
}

/// The server or the client half of a mod's code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Half {
    /// When the game calls it.
    pub hooks: Vec<Hook>,
}

/// An occasion on which the game calls a mod. A client may have only [`Tick`](Self::Tick) and
/// [`Input`](Self::Input), and a server all but `Input`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hook {
    /// `on_join`.
    Join,
    /// `on_leave`.
    Leave,
    /// `on_tick`.
    Tick,
    /// `on_interact`.
    Interact,
    /// `on_contact`.
    Contact,
    /// A control that the player works.
    Input(InputHook),
}

impl Hook {
    pub(super) const OF_THE_ENGINE: [Self; 5] =
        [Self::Join, Self::Leave, Self::Tick, Self::Interact, Self::Contact];

    /// Its name in the manifest.
    pub fn name(&self) -> &str {
        match self {
            Self::Join => "on_join",
            Self::Leave => "on_leave",
            Self::Tick => "on_tick",
            Self::Interact => "on_interact",
            Self::Contact => "on_contact",
            Self::Input(input) => &input.name,
        }
    }
}

/// A hook that a control of the player's sets off.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputHook {
    /// A lower-case letter, then lower-case letters, digits and underscores.
    pub name: String,
    /// Controls such as `key:f`, `pad:south` or `mouse:left`.
    pub default_bindings: Vec<String>,
}

impl InputHook {
    /// A hook of that name, bound to those controls.
    pub fn new(name: impl Into<String>, default_bindings: Vec<String>) -> Self {
        Self { name: name.into(), default_bindings }
    }
}

/// A kind of entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Archetype {
    /// Its name within the mod.
    pub id: String,
    /// What it is made of.
    pub look: Look,
    /// How often its state is sent to players.
    pub replication: Replication,
    /// Whether players can use it.
    pub interact: bool,
    /// Whether touching it is reported.
    pub contact: bool,
    /// Whether it blocks bodies.
    pub solid: bool,
}

impl Archetype {
    /// An archetype whose other keys have their defaults.
    pub fn new(id: impl Into<String>, look: Look) -> Self {
        let replication = Replication::default();
        Self { id: id.into(), look, replication, interact: false, contact: false, solid: true }
    }
}

/// What an [`Archetype`] is made of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Look {
    /// A glTF file beside the manifest.
    Scene(String),
    /// A plain solid.
    Shape {
        /// The solid.
        shape: Shape,
        /// Whether it is drawn.
        visible: bool,
        /// Red, green, blue and alpha. Without one it is grey.
        color: Option<[u8; 4]>,
    },
}

/// A plain solid. Every dimension is in metres and above zero.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Box {
        /// Its extent along x, y and z.
        size: [f64; 3],
    },
    /// A sphere.
    Sphere {
        /// Its radius.
        radius: f64,
    },
    /// A cylinder with round ends.
    Capsule {
        /// Its radius.
        radius: f64,
        /// Its length.
        length: f64,
    },
    /// A cylinder.
    Cylinder {
        /// Its radius.
        radius: f64,
        /// Its height.
        height: f64,
    },
}

/// How often an entity's state is sent to players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replication {
    /// For what never moves.
    Static,
    /// For what moves.
    #[default]
    Dynamic,
    /// For what moves fast.
    HighFrequency,
}

impl Replication {
    pub(super) const ALL: [Self; 3] = [Self::Dynamic, Self::Static, Self::HighFrequency];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Static => "static",
            Self::Dynamic => "dynamic",
            Self::HighFrequency => "high-frequency",
        }
    }
}
