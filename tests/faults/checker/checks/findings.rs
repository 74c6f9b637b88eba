//! The ways in which a promise can break.

use std::collections::BTreeMap;
use std::fmt::Debug;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Violation {
    /// An answered write is not where its answer said.
    Lost,
    Doubled,
    RefusedButWritten,
    /// An edit to several templates reached only some, or a room got only a part of one.
    Torn,
    /// No client sent this revision or release.
    Unexplained,
    /// Revision numbers skip, though the database never went back or the entry does not say so.
    /// Claims' numbers may never skip.
    Gap,
    /// A revision number has named two states.
    NumberReused,
    /// A write replaced a value, file, release or schema that its author had not seen.
    Overwritten,
    /// What is served is not what the writes add up to.
    Diverged,
    WrittenDuringHold,
    /// A job did not make exactly the revision that it reports.
    JobMismatch,
    BrokenFile,
    /// A request with its old key got another answer.
    NotRepeated,
    /// A schedule of an older revision was left to undo a release, unasked.
    LeftToBeUndone,
    /// A release was cancelled or withdrawn, and no request asked for that.
    EndedUnasked,
    /// A config and a schema that it fails were in force together.
    FailsItsSchema,
    /// A pass wrote to a room that had been deleted since it was given out.
    WrittenWithEndedPass,
    /// A theme's `usage` is not the number of rooms that have it, or `claimed` that of claims.
    Miscounted,
    /// A claim's number is above the stock.
    Oversold,
    /// A user was told that an edition was sold out, while it had stock.
    Stranded,
    /// A user who had been given a number was told that the edition was sold out.
    OwnerRefused,
    UnexpectedAnswer,
}

#[derive(Default)]
pub struct Findings(pub BTreeMap<Violation, Vec<String>>);

impl Findings {
    pub fn add(&mut self, violation: Violation, evidence: impl Debug) {
        self.0.entry(violation).or_default().push(format!("{evidence:?}"));
    }
}
