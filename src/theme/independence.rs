//! Which changes to a valid theme can be judged without the rest of it.

use super::color::Color;
use super::layout::{Layout, Sought};
use super::schema::ABOUT_THE_THEME;
use crate::merge::{Change, Json};

/// Whether `change` can break no reference, and nothing that the theme says about itself.
pub fn concerns_only_itself(layout: &Layout, Change { path, before, after }: &Change) -> bool {
    if path.keys().next().is_none_or(|section| ABOUT_THE_THEME.contains(&&*section)) {
        return false;
    }
    let node = path.keys().try_fold(layout.root(), |node, key| layout.member(node, &key));
    // An `auto` on a fill that lets light through follows the background, which may follow it.
    let is_opaque = |side: &Option<Json>| {
        Some(Color::parse(side.as_ref()?.parse().ok()?.as_str()?)?.is_opaque())
    };
    node.is_none_or(|node| !node.leads_to(Sought::Colors))
        || is_opaque(before).is_some_and(|was| is_opaque(after) == Some(was))
}
