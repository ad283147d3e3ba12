use std::cell::Cell;

use mapwright_core::LimitError;

use crate::{Error, Limits};

/// How much of the [`Limits`] earlier files have used. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Spent([u64; 8]);

impl Spent {
    /// All of it as one number, in steps that each take about as long as copying a byte.
    pub fn work(&self) -> u64 {
        // In the order of `Budget::summed`.
        const WEIGHTS: [u64; 8] = [1, 64, 2, 256, 256, 1, 8, 1];
        let weighted = self.0.iter().zip(WEIGHTS).map(|(amount, weight)| amount.saturating_mul(weight));
        weighted.fold(0, u64::saturating_add)
    }
}

/// What is left of each limit during one reading.
pub(super) struct Budget<'a> {
    pub(super) file_bytes: Allowance<'a>,
    pub(super) json_containers: Allowance<'a>,
    pub(super) json_bytes: Allowance<'a>,
    pub(super) string_bytes: Allowance<'a>,
    pub(super) nodes: Allowance<'a>,
    pub(super) instances: Allowance<'a>,
    pub(super) decoded_bytes: Allowance<'a>,
    pub(super) triangles: Allowance<'a>,
    pub(super) placed_triangles: Allowance<'a>,
}

pub(super) struct Allowance<'a> {
    file: &'a str,
    limit: &'static str,
    unit: &'static str,
    value: u64,
    left: Cell<u64>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(file: &'a str, limits: &Limits) -> Self {
        macro_rules! allow {
            ($limit:ident, $unit:literal) => {{
                let value = limits.$limit;
                Allowance { file, limit: stringify!($limit), unit: $unit, value, left: Cell::new(value) }
            }};
        }
        Self {
            file_bytes: allow!(max_file_bytes, "bytes"),
            json_containers: allow!(max_json_containers, "JSON objects and arrays"),
            json_bytes: allow!(max_json_bytes, "bytes of JSON"),
            string_bytes: allow!(max_string_bytes, "bytes in one string"),
            nodes: allow!(max_nodes, "nodes"),
            instances: allow!(max_nodes, "instances"),
            decoded_bytes: allow!(max_decoded_bytes, "decoded bytes"),
            triangles: allow!(max_triangles, "triangles"),
            placed_triangles: allow!(max_placed_triangles, "placed triangles"),
        }
    }

    pub(super) fn deduct(&self, spent: &Spent) {
        for (allowance, amount) in self.summed().into_iter().zip(spent.0) {
            allowance.left.set(allowance.left().saturating_sub(amount));
        }
    }

    pub(super) fn spent(&self) -> Spent {
        Spent(self.summed().map(|allowance| allowance.value - allowance.left()))
    }

    /// All but the limit on one string, which is not a sum.
    fn summed(&self) -> [&Allowance<'a>; 8] {
        [
            &self.file_bytes,
            &self.json_containers,
            &self.json_bytes,
            &self.nodes,
            &self.instances,
            &self.decoded_bytes,
            &self.triangles,
            &self.placed_triangles,
        ]
    }

    /// Pays for `count` values of `T` before they are allocated.
    pub(super) fn hold<T>(&self, count: usize) -> Result<(), Error> {
        self.decoded_bytes.spend_each(count, size_of::<T>())
    }
}

impl Allowance<'_> {
    pub(super) fn left(&self) -> u64 {
        self.left.get()
    }

    pub(super) fn spend(&self, amount: usize) -> Result<(), Error> {
        self.spend_each(amount, 1)
    }

    pub(super) fn spend_each(&self, count: usize, each: usize) -> Result<(), Error> {
        let amount = (count as u64).checked_mul(each as u64);
        self.left
            .set(amount.and_then(|amount| self.left().checked_sub(amount)).ok_or_else(|| self.exceeded())?);
        Ok(())
    }

    pub(super) fn exceeded(&self) -> Error {
        LimitError::new(self.value, self.unit).named(self.limit).in_file(self.file).into()
    }
}
