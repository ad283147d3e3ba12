use mapwright_diagnostic::{closest, quote};

/// Properties that a message lists. Natural Earth has some 170.
const LISTED: usize = 200;

/// What is wrong with a GeoJSON file, or with what was asked of it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GeoJsonError {
    /// The file is not GeoJSON.
    #[error("line {line} is not valid GeoJSON: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        reason: String,
    },
    /// Nothing in it has an area.
    #[error("the GeoJSON has no Polygon or MultiPolygon to make a province of")]
    NoPolygon,
    /// No polygon has a value for the property that was named.
    #[error("no polygon has the property {}; {}", quote(name), offer(name, known))]
    #[non_exhaustive]
    UnknownProperty {
        /// The one that was named.
        name: String,
        /// Those that there are.
        known: Vec<String>,
    },
    /// A projection was asked for, and the coordinates are out of range for it.
    #[error("the coordinates are not longitude and latitude, so they cannot be projected")]
    NotDegrees,
    /// The image has too few pixels.
    #[error("{} by {} pixels have no room for every province; ask for a larger size", .0[0], .0[1])]
    NoRoom([u32; 2]),
}

impl GeoJsonError {
    pub(super) fn at(file: &[u8], offset: usize, reason: impl Into<String>) -> Self {
        let line = 1 + file.iter().take(offset).filter(|&&byte| byte == b'\n').count();
        Self::Invalid { line, reason: reason.into() }
    }
}

fn offer(name: &str, known: &[String]) -> String {
    if known.is_empty() {
        return "they have no properties".to_owned();
    }
    let shown: Vec<String> = known.iter().take(LISTED).map(|key| quote(key)).collect();
    let more = if known.len() > LISTED { " and more" } else { "" };
    let guess = closest(name, known.iter().map(String::as_str));
    let guess = guess.map(|key| format!("did you mean {}? ", quote(key))).unwrap_or_default();
    format!("{guess}the properties are {}{more}", shown.join(", "))
}
