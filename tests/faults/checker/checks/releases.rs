//! Each release replaced what its author expected, and ended only because somebody asked.
//!
//! The order of events is taken from the releases' own times, each of which must lie within the
//! request that caused it. Of two events in one millisecond, either may have come first.

use std::collections::HashMap;

use super::findings::{Findings, Violation};
use crate::checker::evidence::{History, Release};
use crate::checker::ledger::{
    Kind, Ledger, Mark, Millis, Outcome, Publish, Revision, Template, Write,
};

struct Calendar<'a> {
    ledger: &'a Ledger,
    /// In the order in which they fall due.
    releases: Vec<&'a Release>,
    by_mark: HashMap<Mark, &'a Release>,
    requests: Vec<&'a Write>,
}

pub fn check(ledger: &Ledger, template: Template, history: &History, findings: &mut Findings) {
    let is_ours = |write: &&Write| {
        matches!(write.kind, Kind::Publish(_) | Kind::Cancel(_) | Kind::Withdraw(_))
            && write.templates[0].0 == template
    };
    let mut releases: Vec<_> = history.releases.iter().collect();
    releases.sort_by_key(|release| (release.publish_at, &release.id));
    let calendar = Calendar {
        ledger,
        by_mark: releases.iter().map(|release| (release.mark, *release)).collect(),
        releases,
        requests: ledger.writes.iter().filter(is_ours).collect(),
    };
    for request in &calendar.requests {
        if let Some(violation) = calendar.judge(request) {
            findings.add(violation, request);
        }
    }
    let live = calendar.releases.iter().rfind(|release| release.ended_at.is_none());
    for release in &calendar.releases {
        if release.ended_at.is_some()
            && !calendar.requests.iter().any(|request| calendar.ends(request, release))
        {
            findings.add(Violation::EndedUnasked, release);
        }
        let state = match release.ended_at {
            Some(at) if at < release.publish_at => "cancelled",
            Some(_) => "withdrawn",
            None if live.is_some_and(|live| live.id == release.id) => "live",
            None => "replaced",
        };
        if release.state != state {
            findings.add(Violation::Diverged, release);
        }
    }
    if live.map(|release| release.revision) != history.head.live_revision {
        findings.add(Violation::Diverged, (live, &history.head));
    }
}

impl Release {
    fn surely_stood(&self, at: Millis) -> bool {
        self.created_at < at && self.ended_at.is_none_or(|ended| ended > at)
    }

    fn may_have_stood(&self, at: Millis) -> bool {
        self.created_at <= at && self.ended_at.is_none_or(|ended| ended >= at)
    }

    fn would_undo(&self, other: &Release) -> bool {
        self.publish_at > other.publish_at && self.revision < other.revision
    }
}

impl Calendar<'_> {
    fn judge(&self, request: &Write) -> Option<Violation> {
        let was_answered = matches!(self.ledger.binding(request), Outcome::Answered(_));
        let has = |mark, state| {
            self.by_mark.get(mark).is_some_and(|release| {
                release.state == state && release.ended_at <= Some(request.span.to)
            })
        };
        match &request.kind {
            Kind::Publish(asked) => {
                self.judge_release(request, asked, self.by_mark.get(&request.mark)?)
            }
            Kind::Cancel(mark) if was_answered && !has(mark, "cancelled") => Some(Violation::Lost),
            Kind::Withdraw(mark) if was_answered && !has(mark, "withdrawn") => {
                Some(Violation::Lost)
            }
            Kind::Withdraw(mark) if was_answered && self.outlives(self.by_mark[mark]) => {
                Some(Violation::Diverged)
            }
            _ => None,
        }
    }

    fn judge_release(
        &self,
        request: &Write,
        asked: &Publish,
        release: &Release,
    ) -> Option<Violation> {
        let made = release.created_at;
        let is_as_asked = self.ledger.window(request)?.covers(made)
            && release.publish_at == asked.publish_at.map_or(made, |at| at.max(made))
            && request.templates[0].1 == Some(release.revision);
        let was_expected = |live: &Option<Revision>| match asked.replaces {
            Some(expected) => expected == *live,
            None => *live <= Some(release.revision),
        };
        let will_undo = |other: &&Release| other.surely_stood(made) && other.would_undo(release);
        if !is_as_asked {
            Some(Violation::Diverged)
        } else if !self.may_have_replaced(release).iter().any(was_expected) {
            Some(Violation::Overwritten)
        } else if asked.pending != Some("keep") && self.releases.iter().any(will_undo) {
            Some(Violation::LeftToBeUndone)
        } else {
            None
        }
    }

    /// What was to be live just before `release`, when it was made. Ties give several answers.
    fn may_have_replaced(&self, release: &Release) -> Vec<Option<Revision>> {
        let earlier = self.releases.partition_point(|other| other.publish_at <= release.publish_at);
        let mut answers = Vec::new();
        for other in self.releases[..earlier].iter().rev().filter(|other| other.id != release.id) {
            if other.may_have_stood(release.created_at) {
                answers.push(Some(other.revision));
            }
            if other.surely_stood(release.created_at) {
                return answers;
            }
        }
        answers.push(None);
        answers
    }

    /// Whether a release that fell due after `release` had taken its place by `at`.
    fn was_replaced(
        &self,
        release: &Release,
        at: Millis,
        stood: impl Fn(&Release) -> bool,
    ) -> bool {
        let later = &self.releases
            [self.releases.partition_point(|other| other.publish_at < release.publish_at)..];
        let mut due = later.iter().take_while(|other| other.publish_at <= at);
        due.any(|other| {
            (other.publish_at, &other.id) > (release.publish_at, &release.id) && stood(other)
        })
    }

    /// Withdrawing the live release must leave nothing to take its place.
    fn outlives(&self, withdrawn: &Release) -> bool {
        let at = withdrawn.ended_at.unwrap();
        !self.was_replaced(withdrawn, at, |other| other.may_have_stood(at))
            && self.releases.iter().any(|other| other.surely_stood(at))
    }

    /// Whether `request` can be why `release` ended.
    fn ends(&self, request: &Write, release: &Release) -> bool {
        let at = release.ended_at.unwrap();
        if request.span.from > at
            || !self.ledger.window(request).is_some_and(|window| window.covers(at))
        {
            return false;
        }
        match &request.kind {
            Kind::Cancel(mark) => *mark == release.mark && at < release.publish_at,
            Kind::Withdraw(mark) if *mark == release.mark => at >= release.publish_at,
            Kind::Withdraw(mark) => self.by_mark.get(mark).is_some_and(|live| {
                let stood_until_then =
                    |other: &Release| other.publish_at < at && other.may_have_stood(at);
                live.ended_at == Some(at) && !self.was_replaced(live, at, stood_until_then)
            }),
            Kind::Publish(Publish { pending: Some("cancel"), .. }) => {
                let newer = self.by_mark.get(&request.mark);
                newer.is_some_and(|newer| newer.created_at == at && release.would_undo(newer))
            }
            _ => false,
        }
    }
}
