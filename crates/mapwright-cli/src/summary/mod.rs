//! Maps, games, libraries and traces, summed up for people.

mod coilbox;
mod ironlark;
mod league;
mod library;
mod trace;

use anyhow::Result;
use mapwright::coilbox::game::GameModel;
use mapwright::zip::LeftOut;
use mapwright::{Content, Limits, Opened};

pub(crate) use self::ironlark::workshop;
pub(crate) use self::library::library;
pub(crate) use self::trace::trace;
use crate::options::explained;
use crate::terminal::Screen;

/// Rows of a table that are shown unless all are asked for.
const ROWS: usize = 24;

/// What `inspect` shows before the findings. Nothing, where no map could be resolved.
pub(crate) fn show(
    screen: &mut Screen,
    map: &Opened,
    models: &[GameModel],
    limits: &Limits,
    all: bool,
) -> Result<()> {
    let digest = || {
        map.digest(limits)
            .map(|digest| digest.map(|it| it.to_string()).unwrap_or_default())
            .map_err(explained)
    };
    let mut page = Page { screen, all };
    match map.content() {
        Content::Coilbox(mapwright::coilbox::Reading { map: Some(resolved), .. }) => {
            coilbox::map(
                &mut page,
                resolved,
                &resolved.terrain(map.source(), &limits.coilbox)?,
                models,
                digest()?,
            );
        }
        Content::CoilboxGame(mapwright::coilbox::game::Reading { game: Some(game), .. }) => {
            library::game(&mut page, game)
        }
        Content::Ironlark(mapwright::ironlark::Reading { map: Some(resolved), .. }) => {
            ironlark::map(&mut page, resolved, digest()?);
        }
        Content::League(reading) => league::map(&mut page, reading, digest()?),
        _ => {}
    }
    Ok(())
}

/// The files that a zip or an install does without.
pub(crate) fn left_out(screen: &mut Screen, files: &[LeftOut]) {
    let rows = files.iter().map(|file| [file.name.clone(), file.reason.to_string()]);
    Page { screen, all: false }.section("Left out", None, rows);
}

struct Page<'a> {
    screen: &'a mut Screen,
    all: bool,
}

impl Page<'_> {
    fn overview(
        &mut self,
        title: impl std::fmt::Display,
        fields: impl IntoIterator<Item = (&'static str, String)>,
    ) {
        self.screen.heading(title);
        self.screen.fields(fields);
        self.screen.blank();
    }

    /// A table under a title, cut short where it is long. Nothing, where it has no rows.
    fn section<const N: usize>(
        &mut self,
        title: &str,
        header: Option<[&str; N]>,
        rows: impl ExactSizeIterator<Item = [String; N]>,
    ) {
        let total = rows.len();
        if total == 0 {
            return;
        }
        let shown = if self.all { total } else { total.min(ROWS) };
        self.screen.heading(title);
        self.screen.table(header.map(|header| header.map(String::from)).into_iter().chain(rows.take(shown)));
        if shown < total {
            self.screen.line(format_args!("  and {} more", total - shown));
        }
        self.screen.blank();
    }
}

/// A length or a height, to two decimals at most.
fn number(value: impl Into<f64>) -> String {
    ((value.into() * 100.0).round() / 100.0 + 0.0).to_string()
}

fn point<T: Into<f64>, const N: usize>(coordinates: [T; N]) -> String {
    format!("({})", coordinates.map(number).join(", "))
}

/// The parts that say something, with commas between them.
fn phrase(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
