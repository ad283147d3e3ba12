use crate::Ground;
use crate::lists::Lists;

/// Some regions of a [`Ground`].
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    is_reached: Vec<bool>,
    area: f64,
}

impl Reach {
    /// Whether the region with that id is one of them.
    pub fn contains(&self, region: usize) -> bool {
        self.is_reached.get(region).is_some_and(|&is_reached| is_reached)
    }

    /// Their square metres.
    pub fn area(&self) -> f64 {
        self.area
    }
}

impl Ground {
    /// All that a body can get to from these regions by walking, dropping and sliding. It does not jump.
    pub fn reach(&self, regions: impl IntoIterator<Item = usize>) -> Reach {
        self.follow(&self.regions.below, regions.into_iter().collect())
    }

    /// All from which a body can get to one of these regions.
    pub fn leading_to(&self, regions: impl IntoIterator<Item = usize>) -> Reach {
        self.follow(&self.regions.above, regions.into_iter().collect())
    }

    fn follow(&self, ways: &Lists<u32>, mut pending: Vec<usize>) -> Reach {
        let mut reach = Reach { is_reached: vec![false; self.regions().len()], area: 0.0 };
        while let Some(region) = pending.pop() {
            if let Some(is_reached @ false) = reach.is_reached.get_mut(region) {
                *is_reached = true;
                pending.extend(ways.get(region as u32).iter().map(|&next| next as usize));
            }
        }
        // Summed in the order of `Ground::area`, so that all of the ground has exactly that area.
        let reached = self.regions().iter().zip(&reach.is_reached).filter(|(_, is_reached)| **is_reached);
        reach.area = reached.fold(0.0, |sum, (region, _)| sum + region.area);
        reach
    }
}
