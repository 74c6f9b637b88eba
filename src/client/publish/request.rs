//! Looks at what stands, and asks for a release if that is not enough.

use std::fmt;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;
use uuid::Uuid;

use super::advice::in_flags;
use super::past::Past;
use super::standing::Standing;
use super::terms::ReleaseTerms;
use crate::client::server::Server;
use crate::model::{Release, ReleaseState, Revision, TemplateId, TemplateSummary, Timestamp};

#[derive(Serialize)]
pub struct Published {
    pub release: Release,
    /// False if there was nothing to do.
    pub is_new: bool,
    /// The revision's other schedules, which a new time does not move.
    pub also_scheduled: Vec<Timestamp>,
}

impl Published {
    /// Nothing was done, because of this release.
    pub fn before(release: &Release) -> Self {
        Self { release: release.clone(), is_new: false, also_scheduled: vec![] }
    }
}

#[derive(Deserialize)]
struct Caller {
    id: Uuid,
}

impl Past {
    pub async fn read(server: &Server, template: TemplateId) -> Result<Self> {
        let Caller { id } = server.get(&["session"], &[]).await?;
        let all = server.all(&["templates", &template.to_string(), "releases"], &[]).await?;
        Ok(Self::of(all, id))
    }

    pub async fn publish(
        &self,
        server: &Server,
        what: (TemplateId, Revision),
        terms: &ReleaseTerms,
    ) -> Result<Published> {
        request(server, what, terms, &self.standing).await
    }
}

/// Publishes the head, unless `revision` is given.
pub async fn publish(
    server: &Server,
    id_or_slug: &str,
    revision: Option<Revision>,
    terms: &ReleaseTerms,
) -> Result<Published> {
    let template: TemplateSummary = server.get(&["templates", id_or_slug], &[]).await?;
    let (id, revision) = (template.id.to_string(), revision.unwrap_or(template.revision));
    let route = ["templates", &id, "releases"];
    let those = async |state: &str| server.all::<Release>(&route, &[("state", state)]).await;
    // In the order in which a release passes through them, so that none is missed on its way.
    let standing = Standing {
        in_review: those("in_review").await?,
        scheduled: those("scheduled").await?,
        live: those("live").await?.pop(),
    };
    if let Some(release) = standing.that_meets(revision, terms) {
        return Ok(Published::before(release));
    }
    request(server, (template.id, revision), terms, &standing).await
}

async fn request(
    server: &Server,
    (template, revision): (TemplateId, Revision),
    terms: &ReleaseTerms,
    standing: &Standing,
) -> Result<Published> {
    let route = ["templates", &template.to_string(), "releases"];
    let mut request = json!(terms);
    request["revision"] = revision.into();
    let release =
        server.post(&route, &request).await.map_err(|it| in_flags(it, revision, terms))?;
    let others = standing.scheduled.iter().filter(|other| other.revision == revision);
    let also_scheduled = others.map(|other| other.publish_at).collect();
    Ok(Published { release, is_new: true, also_scheduled })
}

/// What somebody has done to a release.
fn fate(state: ReleaseState) -> Option<&'static str> {
    match state {
        ReleaseState::Replaced => Some("rolled back"),
        ReleaseState::Withdrawn => Some("withdrawn"),
        ReleaseState::Cancelled => Some("cancelled"),
        ReleaseState::Rejected => Some("rejected"),
        _ => None,
    }
}

impl fmt::Display for Published {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Release { revision, state, publish_at, ends_at, .. } = self.release;
        if let Some(fate) = fate(state).filter(|_| !self.is_new) {
            return write!(
                f,
                "Not published: the release of revision {revision}, which has this folder, was {fate}. That stands until the folder changes, or somebody publishes it again."
            );
        }
        match self.is_new {
            true => write!(f, "Revision {revision} is "),
            false => write!(f, "Nothing to publish: revision {revision} is already "),
        }?;
        match state {
            ReleaseState::Live => write!(f, "live."),
            ReleaseState::Scheduled => write!(f, "scheduled for {publish_at}."),
            ReleaseState::InReview => {
                write!(f, "in review. Apps get it only once another publisher has approved it.")
            }
            ended => write!(f, "{}.", json!(ended).as_str().unwrap_or_default()),
        }?;
        if let Some(soonest) = self.also_scheduled.iter().min() {
            write!(f, " It is also scheduled for {soonest}, which stands until it is cancelled.")?;
        }
        match ends_at {
            Some(end) if end <= Timestamp::now() => {
                write!(f, " It left the catalogue at {end}; `--ends-at` lists it again.")
            }
            Some(end) => write!(f, " It leaves the catalogue at {end}."),
            None => Ok(()),
        }
    }
}
