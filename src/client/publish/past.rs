//! What a job that runs again and again still has to publish. It is pure.
//!
//! A folder is published once. What operators then do to its release is theirs, as their edits are.

use uuid::Uuid;

use super::standing::Standing;
use super::terms::{OrNone, ReleaseTerms};
use crate::model::{Release, ReleaseState, Revision};

/// All of a template's releases.
pub struct Past {
    /// Newest first.
    all: Vec<Release>,
    /// The job's token. Anybody else is an operator.
    caller: Uuid,
    pub(super) standing: Standing,
}

pub enum Step<'a> {
    /// This release does what is asked, or somebody has decided otherwise.
    Leave(&'a Release),
    /// The folder is live in this revision, but on other terms.
    Amend(Revision),
    Publish,
}

impl Past {
    pub(super) fn of(all: Vec<Release>, caller: Uuid) -> Self {
        let those = |state| Vec::from_iter(all.iter().filter(|it| it.state == state).cloned());
        let standing = Standing {
            in_review: those(ReleaseState::InReview),
            scheduled: those(ReleaseState::Scheduled),
            live: those(ReleaseState::Live).pop(),
        };
        Self { all, caller, standing }
    }

    /// For a folder that every revision from `since` on has had.
    pub fn step(&self, since: Revision, terms: &ReleaseTerms) -> Step<'_> {
        use ReleaseState::*;
        // A schedule that would undo the folder's release was made after it, or was kept.
        let terms = &ReleaseTerms { pending: None, ..terms.clone() };
        let its = || self.all.iter().filter(|release| release.revision >= since);
        let mut standing = its().filter(|it| matches!(it.state, InReview | Scheduled | Live));
        if let Some(met) = standing.find_map(|it| self.standing.that_meets(it.revision, terms)) {
            return Step::Leave(met);
        }
        if let Some(theirs) = self.in_place_of_schedule(since, terms) {
            return Step::Leave(theirs);
        }
        let was_stopped = |it: &Release| matches!(it.state, Withdrawn | Cancelled | Rejected);
        let Some(live) = its().find(|release| release.state == Live) else {
            // With none of them live, only an older revision can have replaced one.
            let stopped = its().find(|it| was_stopped(it) || it.state == Replaced);
            return stopped.map_or(Step::Publish, Step::Leave);
        };
        let has_end = |it: &Release| terms.ends_at == Some(OrNone(it.ends_at));
        let was_moved = |it: &Release| {
            let is_over = it.state == Replaced || was_stopped(it);
            is_over && has_end(it) && !has_end(live) && self.is_operators(live)
        };
        let is_as_asked = |it: &Release| terms.allows_start(it) && terms.allows_end(it.ends_at);
        let mut amendments = its().filter(|it| it.revision == live.revision && it.id > live.id);
        match amendments.find(|it| was_stopped(it) && is_as_asked(it)) {
            Some(stopped) => Step::Leave(stopped),
            None if its().any(was_moved) => Step::Leave(live),
            None => Step::Amend(live.revision),
        }
    }

    /// What an operator has since scheduled for the instant at which the folder was to go live.
    fn in_place_of_schedule(&self, since: Revision, terms: &ReleaseTerms) -> Option<&Release> {
        let last = self.standing.last_due(terms.at?).filter(|it| self.is_operators(it))?;
        let was_overtaken = |it: &Release| {
            it.revision >= since && Some(it.publish_at) == terms.at && terms.allows_end(it.ends_at)
        };
        self.standing.scheduled.iter().any(was_overtaken).then_some(last)
    }

    fn is_operators(&self, release: &Release) -> bool {
        release.author_id != Some(self.caller)
    }

    /// The revision that apps would have just before a release on these terms.
    pub fn served_before(&self, terms: &ReleaseTerms) -> Option<Revision> {
        let scheduled = terms.at.and_then(|at| self.standing.last_due(at));
        scheduled.or(self.standing.live.as_ref()).map(|release| release.revision)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::{TemplateId, Timestamp};

    /// Oldest first, each as `REVISION STATE AUTHOR START END`. All were made at the time 10.
    /// The job is author 1.
    fn step(releases: &str, at: Option<i64>, end: Option<i64>) -> String {
        let release = |(number, text): (usize, &str)| {
            let words = Vec::from_iter(text.split(' '));
            let value = |at: usize| words.get(at).map(|word| word.parse::<i64>().unwrap());
            let release = json!({"id": Uuid::from_u128(number as u128), "author": "",
                "template": TemplateId::generate(), "revision": value(0), "state": words[1],
                "author_id": value(2).map(|it| Uuid::from_u128(it as u128)),
                "created_at": Timestamp(10), "publish_at": Timestamp(value(3).unwrap_or(10)),
                "ends_at": value(4).map(Timestamp)});
            serde_json::from_value(release).unwrap()
        };
        let mut all = Vec::from_iter(releases.split(", ").enumerate().map(release));
        all.reverse();
        let ends_at = end.map(|end| OrNone(Some(Timestamp(end))));
        let terms = ReleaseTerms { at: at.map(Timestamp), ends_at, ..Default::default() };
        match Past::of(all, Uuid::from_u128(1)).step(5, &terms) {
            Step::Leave(release) => format!("{} {:?}", release.revision, release.state),
            Step::Amend(revision) => format!("amend {revision}"),
            Step::Publish => "publish".to_owned(),
        }
    }

    #[test]
    fn a_folder_is_published_once_and_what_operators_decide_stays() {
        for (releases, at, end, expected) in [
            ("4 withdrawn, 4 rejected, 3 live", None, None, "publish"),
            ("5 expired 1 20", Some(30), None, "publish"),
            ("5 scheduled 1 20", Some(30), None, "publish"),
            ("5 scheduled 1 20", Some(20), None, "5 Scheduled"),
            ("5 replaced, 6 live, 7 rejected", None, None, "6 Live"),
            ("5 rejected, 6 in_review", None, None, "6 InReview"),
            ("5 rejected", None, None, "5 Rejected"),
            ("5 withdrawn, 6 withdrawn", None, None, "6 Withdrawn"),
            ("5 replaced, 4 live", None, None, "5 Replaced"),
            ("5 cancelled 1 20, 5 scheduled 2 30", Some(20), None, "5 Cancelled"),
            ("5 live 1 10 20, 7 rejected", None, Some(30), "amend 5"),
            ("5 live 1 10 20, 5 cancelled 1 30", Some(30), None, "5 Cancelled"),
            ("5 replaced 1 10 20, 5 live 1 10 30", None, Some(20), "amend 5"),
            ("5 replaced 1 10 20, 5 live 2 10 30", None, Some(20), "5 Live"),
            ("5 replaced 1 10 20, 5 live 2 10 30", None, Some(40), "amend 5"),
            ("5 replaced 2 10 20, 5 live 2 10 30", None, Some(20), "5 Live"),
            ("5 scheduled 2 20 30, 5 scheduled 2 20 40", Some(20), Some(30), "5 Scheduled"),
            ("5 live 1 10 20, 5 cancelled 2 15 20", None, Some(30), "amend 5"),
            ("5 live 1 10 20, 5 rejected 1 10 30", None, Some(30), "5 Rejected"),
            ("5 live 1 10 20, 5 rejected 1 10 30", None, Some(40), "amend 5"),
            ("5 rejected 1 10 20, 5 live 2 10 30", None, Some(20), "5 Live"),
            ("5 withdrawn 1 10 20, 5 live 2 10 30", None, Some(20), "5 Live"),
            ("5 scheduled 1 20 30, 5 scheduled 2 20 40", Some(20), Some(30), "5 Scheduled"),
            ("5 scheduled 1 20 30, 5 scheduled 2 20 40", Some(20), Some(50), "publish"),
            ("5 scheduled 1 20 30, 5 scheduled 1 20 40", Some(20), Some(30), "publish"),
            ("5 scheduled 1 20, 4 scheduled 2 20", Some(20), None, "4 Scheduled"),
            ("5 scheduled 1 20, 4 scheduled 2 30", Some(30), None, "publish"),
        ] {
            assert_eq!(step(releases, at, end), expected, "{releases}");
        }
    }
}
