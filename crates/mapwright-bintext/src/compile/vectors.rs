//! Blocks of a fixed number of numbers.

use std::ops::Range;

use mapwright_container::prop::Kind;

use super::fault::{Fault, Trust, shown};
use super::numbers::is_digits;
use super::parser::{Parser, Step};
use super::words::LONGEST_LINE;
use crate::codes::{TEXT_AMBIGUOUS, TEXT_VALUE};

impl Parser<'_> {
    pub(super) fn floats<const N: usize>(&mut self, kind: Kind) -> Step<[f32; N]> {
        self.numbers(kind, |parser| parser.float(false))
    }

    pub(super) fn rgba(&mut self) -> Step<[u8; 4]> {
        self.numbers(Kind::Rgba, |parser| parser.integer(Kind::U8, false).map(|byte| byte as u8))
    }

    #[inline(always)]
    fn numbers<T: Copy + Default, const N: usize>(
        &mut self,
        kind: Kind,
        number: impl Fn(&mut Self) -> Step<T>,
    ) -> Step<[T; N]> {
        let (start, errors) = (self.at, self.errors);
        let (mut numbers, mut found, mut last_end) = ([T::default(); N], 0, start);
        let mut is_tight = false;
        self.block("its numbers stand between braces, as in `{ 0, 1, 0 }`", |parser| {
            let value = number(parser)?;
            numbers.get_mut(found).into_iter().for_each(|slot| *slot = value);
            (found, last_end) = (found + 1, parser.at);
            is_tight |= matches!(parser.rest().as_bytes(), [b',', b'0'..=b'9', ..]);
            Ok(())
        })?;
        if found != N && errors == self.errors {
            self.tell(self.miscounted(kind, start..self.at, [found, N], last_end));
        } else if is_tight && matches!(kind, Kind::Vec3 | Kind::Vec4) {
            self.doubt_commas(start..self.at);
        }
        Ok(numbers)
    }

    /// Warns of `{ 1, 0,5, 1 }`, which has four numbers but was probably meant to have three.
    #[cold]
    fn doubt_commas(&mut self, block: Range<usize>) {
        let written = &self.text[block.clone()];
        // Nobody writes `0,0` or `0,1` for a decimal as often as they just leave a space out.
        let is_decimal = |comma: &usize| {
            !matches!(self.text.as_bytes()[comma + 1..], [b'0' | b'1', b',' | b' ' | b'}', ..])
        };
        if written.contains(", ") && decimal_commas(self.text, block.clone()).iter().any(is_decimal) {
            let message = format!("in {}, each comma parts two numbers", shown(written));
            let help = "decimals follow a point; if the numbers are right, put a space after each comma";
            self.tell(Fault::new(&TEXT_AMBIGUOUS, block, message, help));
        }
    }

    #[cold]
    fn miscounted(
        &self,
        kind: Kind,
        at: Range<usize>,
        [found, wanted]: [usize; 2],
        last_end: usize,
    ) -> Fault {
        let message = format!("the type {} takes {wanted} numbers, not {found}", kind.name());
        let fault = |help: &str| Fault::new(&TEXT_VALUE, at.clone(), message, help);
        let commas = decimal_commas(self.text, at.clone());
        if kind != Kind::Rgba && found == wanted + commas.len() {
            let points = commas.into_iter().map(|comma| (comma..comma + 1, "."));
            return fault("a comma parts two numbers: decimals follow a point").fix(
                Trust::Guess,
                "use decimal points",
                points,
            );
        }
        if (found, wanted) != (3, 4) {
            return fault(&format!(
                "give it exactly {wanted}, since the game ignores a field of another type"
            ));
        }
        let line = self.text[self.text.floor_char_boundary(at.start.saturating_sub(LONGEST_LINE))..at.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let (last, help) = match kind {
            Kind::Rgba => ("255", "the fourth is the alpha, where 255 is opaque"),
            _ if line.to_ascii_lowercase().contains("color") => {
                ("1", "the fourth of a colour is its alpha, usually 1")
            }
            _ => ("0", "add a fourth, which is 0 where it is not used"),
        };
        fault(help).fix(
            Trust::Guess,
            format!("add {last} as the fourth"),
            [(last_end..last_end, format!(", {last}"))],
        )
    }
}

/// Where the commas are in words such as `0,5`.
fn decimal_commas(text: &str, block: Range<usize>) -> Vec<usize> {
    let mut start = block.start;
    let words = text[block].split([' ', '\t', '\r', '\n', '{', '}']).filter_map(|word| {
        let at = start;
        start += word.len() + 1;
        let (whole, decimals) = word.trim_end_matches(',').split_once(',')?;
        (is_digits(whole.trim_start_matches('-')) && is_digits(decimals)).then_some(at + whole.len())
    });
    words.collect()
}
