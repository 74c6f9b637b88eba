//! Reads a request for several releases, and refuses a list that cannot be one group.

use std::collections::HashSet;

use super::error::{Error, Result};
use super::request::{GroupItem, Item, PublishGroup};
use super::terms::Terms;
use crate::accounts::Action;
use crate::model::{Caller, GroupId};
use crate::templates::Gate;

const MAX_ITEMS: usize = 500;

pub(super) async fn read(
    request: PublishGroup,
    gate: &Gate,
    caller: &Caller,
) -> Result<(Terms, Vec<Item>)> {
    let PublishGroup { items: listed, publish_at, ends_at, pending, note } = request;
    match listed.len() {
        0 => return Err(Error::EmptyGroup),
        1..=MAX_ITEMS => {}
        _ => return Err(Error::GroupTooLarge(MAX_ITEMS, "`items`")),
    }
    let (mut items, mut named) = (Vec::new(), HashSet::new());
    for GroupItem { template, revision, replaces } in listed {
        // Whether they may publish it is decided later, when the refusal can name it.
        let template = gate.find(caller, Action::Read, template, None).await?;
        if !named.insert(template) {
            return Err(Error::NamedTwice(template));
        }
        items.push(Item { template, revision, replaces, submitted_as: None });
    }
    Ok((Terms { group: Some(GroupId::generate()), publish_at, ends_at, pending, note }, items))
}
