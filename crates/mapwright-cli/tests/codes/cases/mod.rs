//! For each code, one or more tiny inputs that have just that mistake.

mod coilbox_files;
mod coilbox_games;
mod coilbox_manifest;
mod coilbox_models;
mod coilbox_scenarios;
mod coilbox_zips;
mod ironlark_levels;
mod ironlark_mods;
mod ironlark_sessions;
mod isle;
mod league;
mod league_packages;
mod league_text;
mod province_images;
mod quay;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rayon::prelude::*;

use crate::finding::Finding;
use crate::input::Input;
use crate::program::Program;

type Case = (&'static str, fn() -> Input);

const FAMILIES: &[&[Case]] = &[
    coilbox_manifest::CASES,
    coilbox_scenarios::CASES,
    coilbox_files::CASES,
    coilbox_models::CASES,
    coilbox_zips::CASES,
    coilbox_games::CASES,
    ironlark_mods::CASES,
    ironlark_levels::CASES,
    ironlark_sessions::CASES,
    league::CASES,
    league_text::CASES,
    league_packages::CASES,
    province_images::CASES,
];

/// What the program makes of a case.
pub(crate) struct Outcome {
    pub(crate) code: &'static str,
    pub(crate) input: Input,
    pub(crate) transcript: String,
    pub(crate) findings: Vec<Finding>,
}

impl Outcome {
    fn of((code, input): Case) -> Self {
        let input = input();
        let program = Program::on(&input);
        Self { code, transcript: program.transcript(), findings: program.findings(""), input }
    }

    pub(crate) fn own_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.code == self.code)
    }
}

pub(crate) fn codes() -> BTreeSet<&'static str> {
    FAMILIES.concat().into_iter().map(|(code, _)| code).collect()
}

/// Every case, run once for all tests.
pub(crate) fn outcomes() -> &'static [Outcome] {
    static OUTCOMES: LazyLock<Vec<Outcome>> =
        LazyLock::new(|| FAMILIES.concat().into_par_iter().map(Outcome::of).collect());
    &OUTCOMES
}
