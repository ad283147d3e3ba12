//! `EXT_mesh_gpu_instancing`.

use std::sync::Arc;

use super::document::Attributes;
use super::log::Item;
use super::{Reader, Step};
use crate::Matrix;

impl Reader<'_> {
    pub(super) fn instances(&self, node: Item, attributes: &Attributes) -> Step<Arc<[Matrix]>> {
        let counts = attributes.values().map(|&index| Ok(self.accessor(node, index)?.count));
        let counts = counts.collect::<Step<Vec<_>>>()?;
        let Some(&count) = counts.first().filter(|&first| counts.iter().all(|count| count == first)) else {
            return Err(self
                .log
                .invalid(node, "has instance attributes that do not agree on a number of instances"));
        };
        self.budget.instances.spend(count)?;
        self.budget.hold::<Matrix>(count)?;
        let translation = self.instance_values(node, attributes.get("TRANSLATION"), [0.0; 3])?;
        let rotation = self.instance_values(node, attributes.get("ROTATION"), [0.0, 0.0, 0.0, 1.0])?;
        let scale = self.instance_values(node, attributes.get("SCALE"), [1.0; 3])?;
        let instances: Arc<[Matrix]> =
            (0..count).map(|at| Matrix::from_trs(translation(at), rotation(at), scale(at))).collect();
        if !instances.iter().all(Matrix::fits_f32) {
            return Err(self.log.invalid(node, "has an instance whose transform is not finite"));
        }
        Ok(instances)
    }

    /// One attribute's value for each instance.
    fn instance_values<const N: usize>(
        &self,
        node: Item,
        accessor: Option<&u32>,
        default: [f64; N],
    ) -> Step<impl Fn(usize) -> [f64; N] + use<N>> {
        let values = accessor.map(|&index| self.floats::<N>(&self.accessor(node, index)?)).transpose()?;
        Ok(move |at: usize| values.as_ref().map_or(default, |values| values[at].map(f64::from)))
    }
}
