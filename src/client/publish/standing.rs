//! Finds the release that already does what is asked. It is pure, and reads no clock.
//!
//! A note is no term, since a CI job may put its run's number there.

use super::terms::{Pending, ReleaseTerms};
use crate::model::{Release, Revision, Timestamp};

/// A template's releases that have not ended.
pub struct Standing {
    pub in_review: Vec<Release>,
    pub scheduled: Vec<Release>,
    pub live: Option<Release>,
}

impl Standing {
    pub fn that_meets(&self, revision: Revision, terms: &ReleaseTerms) -> Option<&Release> {
        let fits =
            |release: &&Release| release.revision == revision && terms.allows_end(release.ends_at);
        let waiting = self.in_review.iter().filter(fits).find(|it| terms.allows_start(it));
        let leaves_work = terms.pending == Some(Pending::Cancel)
            && (self.scheduled.iter())
                .any(|later| later.revision < revision && Some(later.publish_at) > terms.at);
        self.served_at_the_start(terms).filter(fits).filter(|_| !leaves_work).or(waiting)
    }

    /// Of the schedules, the one that is live `at` that time.
    pub fn last_due(&self, at: Timestamp) -> Option<&Release> {
        let due = self.scheduled.iter().filter(|release| release.publish_at <= at);
        due.max_by_key(|release| (release.publish_at, release.id))
    }

    /// Not an earlier schedule, which may yet be cancelled, nor a release that will have ended.
    fn served_at_the_start(&self, terms: &ReleaseTerms) -> Option<&Release> {
        let Some(at) = terms.at else { return self.live.as_ref() };
        match self.last_due(at) {
            Some(last) => (last.publish_at == at).then_some(last),
            None => self.live.as_ref().filter(|live| live.ends_at.is_none_or(|end| end > at)),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::client::publish::terms::OrNone;
    use crate::model::{ReleaseId, TemplateId};

    /// Each is made at the time 10.
    fn release(revision: Revision, at: i64, end: Option<i64>) -> Release {
        let release = json!({"id": ReleaseId::generate(), "template": TemplateId::generate(),
            "revision": revision, "state": "live", "author": "", "created_at": Timestamp(10),
            "publish_at": Timestamp(at), "ends_at": end.map(Timestamp)});
        serde_json::from_value(release).unwrap()
    }

    #[test]
    fn only_a_release_with_the_same_terms_leaves_nothing_to_do() {
        let standing = Standing {
            live: Some(release(5, 10, Some(40))),
            scheduled: vec![release(4, 60, None), release(6, 50, None), release(7, 50, None)],
            in_review: vec![release(8, 10, None), release(9, 70, None)],
        };
        let at = |at| ReleaseTerms { at: Some(Timestamp(at)), ..Default::default() };
        let ending = |end: Option<i64>| ReleaseTerms {
            ends_at: Some(OrNone(end.map(Timestamp))),
            ..Default::default()
        };
        let cancelling = ReleaseTerms { pending: Some(Pending::Cancel), ..Default::default() };
        let cases = [
            (5, ReleaseTerms::default(), true),
            (5, at(1), true),
            (5, at(39), true),
            (5, at(40), false),
            (5, ending(Some(40)), true),
            (5, ending(None), false),
            (5, cancelling.clone(), false),
            (7, at(50), true),
            (7, at(55), false),
            (7, ReleaseTerms::default(), false),
            (6, at(50), false),
            (8, ReleaseTerms::default(), true),
            (8, cancelling, true),
            (8, at(9), true),
            (8, at(20), false),
            (8, ending(Some(90)), false),
            (9, at(70), true),
            (9, ReleaseTerms::default(), false),
        ];
        for (number, (revision, terms, is_met)) in cases.iter().enumerate() {
            assert_eq!(standing.that_meets(*revision, terms).is_some(), *is_met, "case {number}");
        }
    }
}
