use crate::Error;
use crate::footprint::Footprint;

/// Metres by which a step may be too high or a ceiling too low, since models are not exact.
pub(crate) const SLACK: f64 = 0.004;
/// Degrees by which ground may be too steep, likewise.
const SLOPE_SLACK: f64 = 0.5;

/// An upright cylinder that walks. Lengths are in metres.
///
/// The default is a usual human: 0.3 in radius and 1.8 tall, who steps up 0.3 and walks up 45 degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Body {
    /// Half of its width.
    pub radius: f64,
    /// From its feet to the top of its head.
    pub height: f64,
    /// The highest ledge that it steps onto.
    pub step: f64,
    /// The steepest ground that it stands on, in degrees.
    pub slope: f64,
}

impl Default for Body {
    fn default() -> Self {
        Self { radius: 0.3, height: 1.8, step: 0.3, slope: 45.0 }
    }
}

impl Body {
    /// Refuses a shape that no body has.
    pub fn check(&self) -> Result<(), Error> {
        let &Self { radius, height, step, slope } = self;
        let rules = [
            ("radius", radius, (0.05..=10.0).contains(&radius), "from 0.05 to 10 metres"),
            ("height", height, (0.1..=50.0).contains(&height), "from 0.1 to 50 metres"),
            ("step", step, (0.0..height).contains(&step), "0 metres or more, and less than its height"),
            ("slope", slope, (0.0..=80.0).contains(&slope), "from 0 to 80 degrees"),
        ];
        match rules.into_iter().find(|&(_, _, holds, _)| !holds) {
            Some((part, value, _, allowed)) => Err(Error::Body { part, value, allowed }),
            None => Ok(()),
        }
    }

    /// Whether the triangle is level enough to stand on, from either side.
    pub fn can_stand_on(&self, triangle: [[f64; 3]; 3]) -> bool {
        slope(triangle) <= self.slope + SLOPE_SLACK
    }

    /// Whether the triangle carries the body with its `feet` there: it is level enough, and some of it lies under
    /// the body, within a step of them.
    pub fn rests_on(&self, triangle: [[f64; 3]; 3], feet: [f64; 3]) -> bool {
        let part = Footprint::new(triangle, self.radius).at([feet[0], feet[2]]);
        part.is_some_and(|part| part.low <= feet[1] + self.step && part.high >= feet[1] - self.step)
            && self.can_stand_on(triangle)
    }

    /// Whether the triangle cuts into the body with its `feet` there, over ground at the height `ground`. What it
    /// could step onto from that ground does not count. The test is exact, and needs no [`Ground`](crate::Ground).
    pub fn is_cut_by(&self, triangle: [[f64; 3]; 3], feet: [f64; 3], ground: f64) -> bool {
        let footprint = Footprint::new(triangle, self.radius - SLACK);
        footprint.at([feet[0], feet[2]]).is_some_and(|part| {
            let uphill = if footprint.rise() <= self.rise() { footprint.rise() * self.radius } else { 0.0 };
            let climbed = ground + self.step + uphill.max(part.distance * self.rise_of_stairs());
            part.high > feet[1].max(climbed) + SLACK && part.low < feet[1] + self.height - SLACK
        })
    }

    /// The most that ground may rise in a metre.
    pub fn rise(&self) -> f64 {
        libm::tan((self.slope + SLOPE_SLACK).to_radians())
    }

    /// Likewise for stairs, whose next steps lie within the body's radius and do not stop it.
    pub(crate) fn rise_of_stairs(&self) -> f64 {
        self.rise().max(1.0)
    }
}

/// The degrees by which a triangle slopes: 0 for a floor, whichever way it faces, and 90 for a wall.
pub fn slope(triangle: [[f64; 3]; 3]) -> f64 {
    libm::atan(Footprint::new(triangle, 0.0).rise()).to_degrees()
}
