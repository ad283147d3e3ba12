//! What can be done with an [`Opened`](crate::Opened) map, whatever its format. None of it touches the disk.

#[cfg(all(feature = "author", feature = "coilbox"))]
mod change;
#[cfg(all(feature = "author", feature = "render", any(feature = "coilbox", feature = "league")))]
pub(crate) mod convert;
mod details;
#[cfg(all(feature = "author", any(feature = "coilbox", feature = "ironlark", feature = "league")))]
mod diff;
#[cfg(feature = "author")]
mod edit;
#[cfg(feature = "league")]
pub(crate) mod file;
#[cfg(feature = "author")]
mod fix;
pub(crate) mod pack;
#[cfg(feature = "render")]
mod preview;

#[cfg(feature = "render")]
impl crate::Opened {
    fn ensure_has_layer(&self, layer: Option<u8>) -> Result<(), crate::Error> {
        use crate::Format;
        match (layer, self.format()) {
            (None, _) | (_, Format::League) => Ok(()),
            (_, Format::Coilbox | Format::Ironlark) => {
                Err(crate::Error::Unsupported("only a League map has layers"))
            }
        }
    }

    /// A League mod of textures alone gets a verdict, but has nothing to show.
    fn ensure_has_map(&self) -> Result<(), crate::Error> {
        #[cfg(feature = "league")]
        if let crate::Content::League(reading) = self.content()
            && reading.map.is_none()
            && reading.report.is_ok()
        {
            return Err(crate::Error::Unsupported(match self.assets().has_game() {
                true => "the mod has no map of its own, and changes none of the game's",
                false => "the mod has no map of its own; pass --game to use the one that it changes",
            }));
        }
        Ok(())
    }
}
