//! The columns of a `definition.csv` that are neither id, colour nor name.

use std::ops::Range;

use csv::StringRecord;

use super::columns::{Columns, FILLER};

/// An export repeats every column, with its title, for each province or border.
pub(super) const MOST_COLUMNS: usize = 256;
const LONGEST_TITLE: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Properties {
    pub(super) titles: Vec<String>,
    /// For each title, where among a row's cells its value is.
    positions: Vec<usize>,
    /// The cells of all rows, in one allocation.
    cells: StringRecord,
    /// For each of a row's cells, whether any row has a value there.
    has_values: Vec<bool>,
}

impl Properties {
    /// Keeps a row's other cells, and gives where they are.
    pub(super) fn add(&mut self, columns: &Columns, row: &StringRecord) -> Range<usize> {
        let start = self.cells.len();
        let others = row.iter().enumerate().filter(|&(column, _)| columns.is_other(column));
        for (position, (column, cell)) in others.enumerate() {
            let cell = Some(cell.trim()).filter(|&cell| cell != FILLER || columns.title(column).is_some());
            let cell = cell.unwrap_or_default();
            if position == self.has_values.len() {
                self.has_values.push(false);
            }
            self.has_values[position] |= !cell.is_empty();
            self.cells.push_field(cell);
        }
        start..self.cells.len()
    }

    /// Names the columns that hold anything. One without a short title that can be read goes by its number.
    pub(super) fn finish(&mut self, columns: &Columns) {
        let others = (0..).filter(|&column| columns.is_other(column));
        for (position, (_, column)) in
            self.has_values.iter().zip(others).enumerate().filter(|(_, (has, _))| **has)
        {
            let title = columns.title(column).filter(|title| title.len() <= LONGEST_TITLE);
            let title = title.filter(|title| !title.contains(char::REPLACEMENT_CHARACTER));
            self.titles.push(title.map_or_else(|| format!("column{}", column + 1), String::from));
            self.positions.push(position);
        }
    }

    /// A row's values in the order of the titles, as far as the row goes.
    pub(super) fn values(&self, row: Range<usize>) -> impl Iterator<Item = &str> {
        let cells = self.positions.iter().map(move |position| row.start + position);
        cells.take_while(move |&cell| cell < row.end).filter_map(|cell| self.cells.get(cell))
    }
}
