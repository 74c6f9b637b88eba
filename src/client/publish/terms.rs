//! A release's terms as flags, and as the API takes them.

use serde::Serialize;

use crate::model::{Release, Revision, Timestamp};

/// A flag's value where the API also takes null.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct OrNone<T>(pub Option<T>);

#[derive(Clone, Default, clap::Args, Serialize)]
#[group(id = "terms")]
pub struct ReleaseTerms {
    /// Go live at this time, such as 2030-02-03T00:00:00+08:00, and not now
    #[arg(long, value_name = "TIME", value_parser = time)]
    #[serde(rename = "publish_at")]
    pub at: Option<Timestamp>,
    /// Leave the catalogue at this time, or `never`. Without it, the end is that of the release before
    #[arg(long, value_name = "TIME", value_parser = end)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ends_at: Option<OrNone<Timestamp>>,
    /// One line, kept with the release
    #[arg(long)]
    pub note: Option<String>,
    /// The revision that you expect to replace, or `none`. Going back to an older one needs it
    #[arg(long, value_name = "REVISION", value_parser = replaced)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replaces: Option<OrNone<Revision>>,
    /// What becomes of schedules that would put an older revision in this one's place
    #[arg(long)]
    pub pending: Option<Pending>,
}

impl ReleaseTerms {
    pub(super) fn allows_end(&self, end: Option<Timestamp>) -> bool {
        self.ends_at.is_none_or(|asked| asked == OrNone(end))
    }

    /// A time that had passed when the release was made stood for "now".
    pub(super) fn allows_start(&self, release: &Release) -> bool {
        match self.at {
            Some(at) if at > release.created_at => release.publish_at == at,
            _ => release.publish_at <= release.created_at,
        }
    }

    /// For a revision that is live: its start may have passed, and what others have scheduled stays.
    pub fn to_amend(&self, now: Timestamp) -> Self {
        Self { at: self.at.filter(|at| *at > now), pending: Some(Pending::Keep), ..self.clone() }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pending {
    Keep,
    Cancel,
}

fn time(text: &str) -> serde_json::Result<Timestamp> {
    serde_json::from_value(text.into())
}

fn end(text: &str) -> Result<OrNone<Timestamp>, String> {
    let end = (text != "never").then(|| time(text)).transpose();
    end.map(OrNone).map_err(|why| format!("{why}, or `never`"))
}

fn replaced(text: &str) -> Result<OrNone<Revision>, &'static str> {
    let revision = (text != "none").then(|| text.parse()).transpose();
    revision.map(OrNone).map_err(|_| "expected a revision's number, or `none`")
}
