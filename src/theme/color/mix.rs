//! What `color-mix()` computes.

use super::spaces::{Space, Spaced};

/// Which way round the hue circle a mix goes.
#[derive(Clone, Copy)]
pub(super) enum Arc {
    Shorter,
    Longer,
    Increasing,
    Decreasing,
}

impl Arc {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "shorter" => Self::Shorter,
            "longer" => Self::Longer,
            "increasing" => Self::Increasing,
            "decreasing" => Self::Decreasing,
            _ => return None,
        })
    }

    fn degrees(self, from: f32, to: f32) -> f32 {
        let direct = to.rem_euclid(360.0) - from.rem_euclid(360.0);
        let goes_round = match self {
            Self::Shorter => direct.abs() > 180.0,
            Self::Longer => direct.abs() < 180.0,
            Self::Increasing => direct < 0.0,
            Self::Decreasing => direct > 0.0,
        };
        match goes_round {
            true if direct > 0.0 => direct - 360.0,
            true => direct + 360.0,
            false => direct,
        }
    }
}

/// A colour, and its percentage if it has one.
pub(super) type Part = (Spaced, Option<f32>);

pub(super) fn mix(space: &'static Space, arc: Arc, one: Part, other: Part) -> Spaced {
    let share = one.1.unwrap_or(100.0 - other.1.unwrap_or(50.0));
    let total = share + other.1.unwrap_or(100.0 - share);
    let way = if total > 0.0 { 1.0 - share / total } else { 0.5 };
    let between = |from: f32, to: f32| from + (to - from) * way;

    let (one, other) = (one.0.in_space(space).values, other.0.in_space(space).values);
    let ends = |index: usize| one[index].or(other[index]).zip(other[index].or(one[index]));
    let (from_alpha, to_alpha) = ends(3).unwrap_or((1.0, 1.0));
    let alpha = between(from_alpha, to_alpha);
    let value = |index: usize| {
        ends(index).map(|(from, to)| match index {
            3 => alpha * total.min(100.0) / 100.0,
            _ if space.channels()[index].is_hue() => between(from, from + arc.degrees(from, to)),
            // The more see-through colour tints less.
            _ if alpha > 0.0 => between(from * from_alpha, to * to_alpha) / alpha,
            _ => between(from, to),
        })
    };
    Spaced { space, values: std::array::from_fn(value) }
}
