//! Colours laid over one another, and their WCAG 2 contrast.

use super::color::Color;

/// From one stop of a gradient to the next. No channel then skips a value.
const STEPS: u8 = 255;

/// Red, green, blue and alpha, from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Paint([f64; 4]);

impl Paint {
    pub fn of(Color(bytes): Color) -> Self {
        Self(bytes.map(|byte| f64::from(byte) / 255.0))
    }

    pub fn color(self) -> Color {
        Color(self.0.map(|channel| (channel * 255.0).round() as u8))
    }

    pub fn over(self, Self(under): Self) -> Self {
        let [.., alpha] = self.0;
        let mix = |channel: usize| self.0[channel] * alpha + under[channel] * (1.0 - alpha);
        Self([mix(0), mix(1), mix(2), 1.0])
    }

    pub fn contrast(self, other: Self) -> f64 {
        ratio(self.luminance(), other.luminance())
    }

    fn towards(self, Self([red, green, blue, _]): Self, step: u8) -> Self {
        Self([red, green, blue, f64::from(step) / f64::from(STEPS)]).over(self)
    }

    fn luminance(self) -> f64 {
        let linear =
            |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let [red, green, blue, _] = self.0;
        0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
    }
}

fn ratio(one: f64, other: f64) -> f64 {
    (one.max(other) + 0.05) / (one.min(other) + 0.05)
}

/// What a room shows behind its bars and bubbles: a gradient's stops, or else its one colour.
pub(super) struct Backdrop(Vec<Paint>);

impl Backdrop {
    pub fn new(canvas: Color, color: Option<Color>, stops: impl Iterator<Item = Color>) -> Self {
        let canvas = Paint::of(canvas);
        let room = color.map_or(canvas, |color| Paint::of(color).over(canvas));
        let stops: Vec<Paint> = stops.map(|stop| Paint::of(stop).over(room)).collect();
        Self(if stops.len() < 2 { vec![room] } else { stops })
    }

    /// Every colour in it. Text can be worst off between a gradient's stops.
    pub fn all(&self) -> impl Iterator<Item = Paint> {
        let between = self.0.windows(2);
        let between = between.flat_map(|ends| (1..=STEPS).map(|at| ends[0].towards(ends[1], at)));
        self.0.first().copied().into_iter().chain(between)
    }

    /// Black or white, whichever reads better on `fill` where it reads worst.
    pub fn ink_through(&self, fill: Color) -> Color {
        let seen = |behind: Paint| Paint::of(fill).over(behind).luminance();
        // Between two stops luminance is convex: it is highest at an end, and has one dip at most.
        let dip = |ends: &[Paint]| {
            let at = |step: u8| seen(ends[0].towards(ends[1], step));
            let (mut low, mut high) = (0, STEPS);
            while low < high {
                let middle = low.midpoint(high);
                if at(middle + 1) < at(middle) { low = middle + 1 } else { high = middle }
            }
            at(low)
        };
        let lightest = self.0.iter().copied().map(seen).fold(0.0, f64::max);
        ink_between(self.0.windows(2).map(dip).fold(lightest, f64::min), lightest)
    }
}

/// Black or white, whichever reads better on an opaque `fill`.
pub(super) fn ink_on(fill: Color) -> Color {
    let luminance = Paint::of(fill).luminance();
    ink_between(luminance, luminance)
}

fn ink_between(darkest: f64, lightest: f64) -> Color {
    if ratio(0.0, darkest) >= ratio(1.0, lightest) { Color::BLACK } else { Color::WHITE }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_ink_is_the_one_that_a_scan_of_the_whole_gradient_prefers() {
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..300 {
            let [fill, room, stops @ ..] = [(); 5].map(|()| Color(random.random()));
            let backdrop = Backdrop::new(Color::WHITE, Some(room), stops.into_iter());
            let worst = |ink: Color| {
                let on = |behind: Paint| Paint::of(ink).contrast(Paint::of(fill).over(behind));
                backdrop.all().map(on).fold(f64::MAX, f64::min)
            };
            let best = worst(Color::BLACK).max(worst(Color::WHITE));
            assert!(best - worst(backdrop.ink_through(fill)) < 1e-6, "{fill} {room} {stops:?}");
        }
    }
}
