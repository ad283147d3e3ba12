use mapwright_manifest::ironlark::SpawnPoint;
use serde::Serialize;

/// A spawn point as `map.toml` declares it, with what lies around it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CheckedSpawn {
    /// In metres, with y up.
    pub position: [f64; 3],
    /// In degrees.
    pub yaw: f64,
    /// The height of the first collider surface straight below, whichever way it faces.
    pub ground_below: Option<f64>,
    /// The name, to 256 characters, of the collider that the point is inside.
    pub inside_collider: Option<String>,
    /// What is wrong with the point. Also `None` when the colliders could not be read.
    pub fault: Option<SpawnFault>,
}

impl CheckedSpawn {
    pub(crate) fn unchecked(&SpawnPoint { position, yaw }: &SpawnPoint) -> Self {
        Self { position, yaw, ground_below: None, inside_collider: None, fault: None }
    }

    /// The point as a mod reads it.
    pub(crate) fn to_spawn(&self) -> Spawn {
        Spawn { position: self.position.map(|part| part as f32), yaw: (self.yaw as f32).to_radians() }
    }
}

/// What makes a spawn point a bad one. Where several apply, the first of these is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SpawnFault {
    /// It lies inside a collider.
    InsideCollider,
    /// No collider lies below it.
    NoGround,
    /// A body drops through a visual surface before it meets a collider.
    VisualGround,
    /// The ground is more than 20 m down.
    LongFall,
    /// The ground below it is too steep to stand on.
    Steep,
    /// A body there would cut into a collider.
    Cramped,
    /// It lies inside something that is drawn and not solid.
    InsideVisual,
    /// A body can get neither from it to some other point, nor from there to it.
    Disconnected,
}

impl SpawnFault {
    /// The fault in a few words.
    pub fn describe(self) -> &'static str {
        match self {
            Self::InsideCollider => "inside a collider",
            Self::NoGround => "no collider below it",
            Self::VisualGround => "the ground below it is only visual",
            Self::LongFall => "a long fall to the ground",
            Self::Steep => "the ground is too steep",
            Self::Cramped => "no room for the body",
            Self::InsideVisual => "inside something drawn",
            Self::Disconnected => "cut off from another spawn point",
        }
    }
}

/// A spawn point as a mod reads it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spawn {
    /// In metres, with y up.
    pub position: [f32; 3],
    /// In radians, right-handed about y.
    pub yaw: f32,
}

impl Spawn {
    /// The way that the body looks: -z at a yaw of 0, and -x after a quarter turn.
    pub fn facing(&self) -> [f32; 3] {
        [-self.yaw.sin(), 0.0, -self.yaw.cos()]
    }
}

/// Where a map's bodies appear. There is always at least one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Spawns {
    points: Vec<Spawn>,
}

impl Spawns {
    pub(crate) fn new(declared: &[CheckedSpawn], fallback: Spawn) -> Self {
        let points = declared.iter().map(CheckedSpawn::to_spawn);
        Self { points: points.chain(declared.is_empty().then_some(fallback)).collect() }
    }

    /// The points, in the order declared.
    pub fn points(&self) -> &[Spawn] {
        &self.points
    }

    /// Draws the point for one body. Each is equally likely, and the same `seed` and `body` give the same
    /// point on every platform. The game's own draw cannot be foretold.
    pub fn pick(&self, seed: u64, body: u64) -> Spawn {
        let draw = u128::from(mix(mix(seed) ^ body));
        self.points[((draw * self.points.len() as u128) >> 64) as usize]
    }
}

/// One step of SplitMix64, in which every bit of the input moves every bit of the output.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
