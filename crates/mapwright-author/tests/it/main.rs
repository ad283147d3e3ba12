//! Scaffolds, fixes and comparisons, held against the readers.

mod change;
mod change_editing;
mod change_model;
mod diff;
mod diff_fields;
mod fix;
mod level_change;
mod new;
mod new_geojson;
mod new_inputs;
mod new_level;
mod sync;
mod sync_drawing;
