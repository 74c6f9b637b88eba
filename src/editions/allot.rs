//! Decides a group's claims in turn. It is pure.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::error::Result;
use super::refusal::Refusal;
use crate::model::{AppUser, Claim, Idempotency, Sha256, TemplateId};
use crate::store::{self, SaleState};

pub struct Claimant {
    pub user: AppUser,
    pub key: Option<Idempotency>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Made(Claim),
    /// The user had it already.
    Held(Claim),
    Refused(Refusal),
}

/// What a group has read.
pub(super) struct Facts {
    pub template: TemplateId,
    pub state: SaleState,
    /// The claims that its users have.
    pub held: Vec<Claim>,
    pub taken_keys: HashSet<Sha256>,
}

pub(super) fn allot(group: &[Claimant], facts: Facts) -> Vec<Result<Verdict>> {
    let Facts { template, mut state, held, mut taken_keys } = facts;
    let mut owners = HashMap::with_capacity(group.len());
    owners.extend(held.iter().map(|claim| (&claim.user, (claim.number, claim.claimed_at))));
    let mut verdicts = Vec::with_capacity(group.len());
    for Claimant { user, key } in group {
        let claim =
            |(number, claimed_at)| Claim { template, user: user.clone(), number, claimed_at };
        verdicts.push(match (owners.entry(user), Refusal::of(&state)) {
            (Entry::Vacant(_), Some(refusal)) => Ok(Verdict::Refused(refusal)),
            _ if key.is_some_and(|key| taken_keys.contains(&key.key)) => {
                Err(store::Error::KeyTaken.into())
            }
            (Entry::Occupied(owner), _) => Ok(Verdict::Held(claim(*owner.get()))),
            (Entry::Vacant(place), None) => {
                state.edition.claimed += 1;
                taken_keys.extend(key.map(|key| key.key));
                Ok(Verdict::Made(claim(*place.insert((state.edition.claimed, state.now)))))
            }
        });
    }
    verdicts
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;
    use crate::model::{Edition, Stamp, Timestamp};

    const NOW: Option<Timestamp> = Some(Timestamp(100));
    const SOON: Option<Timestamp> = Some(Timestamp(101));

    /// In an edition of three, of which `ann` has the first. Each asks as `user` or `user/key`.
    fn verdicts(change: impl FnOnce(&mut SaleState), asking: &str) -> String {
        let (template, now) = (TemplateId::generate(), Timestamp(100));
        let edition = Edition { stock: 3, claimed: 1, opens_at: None, closes_at: None };
        let (stamp, is_restocked) = (Stamp(0), false);
        let mut state =
            SaleState { edition, stamp, is_restocked, is_live: true, ends_at: None, now };
        change(&mut state);
        let key = |key: &str| Idempotency::new(Uuid::nil(), key.as_bytes(), &[]).unwrap();
        let group = Vec::from_iter(asking.split(' ').map(|asker| {
            let mut parts = asker.split('/');
            let user = AppUser::from_stored(parts.next().unwrap());
            Claimant { user, key: parts.next().map(key) }
        }));
        let ann = Claim { template, user: AppUser::from_stored("ann"), number: 1, claimed_at: now };
        let facts = Facts { template, state, held: vec![ann], taken_keys: [key("old").key].into() };
        let words = allot(&group, facts).into_iter().map(|verdict| match verdict {
            Ok(Verdict::Made(claim)) => format!("+{}", claim.number),
            Ok(Verdict::Held(claim)) => claim.number.to_string(),
            Ok(Verdict::Refused(why)) => format!("{why:?}").split('(').next().unwrap().to_owned(),
            Err(_) => "key".to_owned(),
        });
        words.collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_user_or_a_key_that_comes_twice_takes_stock_once() {
        assert_eq!(verdicts(|_| {}, "bo bo ann Bo cy bo cy"), "+2 2 1 +3 SoldOut 2 SoldOut");
        assert_eq!(
            verdicts(|_| {}, "bo/k bo/k cy/k cy/old ann/old cy/new"),
            "+2 key key key key +3"
        );
    }

    #[test]
    fn a_sale_opens_and_closes_on_the_millisecond_and_an_owner_is_always_answered() {
        let asked = |change: fn(&mut SaleState)| verdicts(change, "bo ann");
        assert_eq!(asked(|it| it.edition.opens_at = SOON), "NotOpen 1");
        assert_eq!(asked(|it| it.edition.opens_at = NOW), "+2 1");
        assert_eq!(asked(|it| (it.edition.closes_at, it.ends_at) = (SOON, SOON)), "+2 1");
        assert_eq!(asked(|it| it.edition.closes_at = NOW), "Closed 1");
        assert_eq!(asked(|it| it.ends_at = NOW), "Ended 1");
        assert_eq!(asked(|it| it.is_live = false), "NotLive 1");
    }
}
