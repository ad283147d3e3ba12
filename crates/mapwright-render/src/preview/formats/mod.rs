//! From each format's reading to a drawing.

#[cfg(feature = "coilbox")]
pub(super) mod coilbox;
#[cfg(feature = "ironlark")]
pub(super) mod ironlark;
#[cfg(feature = "league")]
pub(super) mod league;
