//! The template that a slug names on one server: reading it, and making it.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::args::Args;
use crate::client::{Exit, Server, Version};
use crate::model::{
    Applied, ApplyId, Code, Conflict, ConflictKind, Page, Problem, Revision, TemplateSummary,
    Timestamp, remove_unmet_references,
};

/// Each takes a search of history.
const MOST_ATTRIBUTED: usize = 20;

/// The template at one revision, and the folder that had been applied by then.
pub struct Target {
    pub summary: TemplateSummary,
    pub theirs: Version,
    pub base: Version,
    pub last_apply: Option<ApplyId>,
    /// The first revision that had `base`.
    pub applied_at: Option<Revision>,
}

#[derive(Deserialize)]
struct Authorship {
    revision: Revision,
    author: String,
    author_id: Option<uuid::Uuid>,
    at: Timestamp,
}

pub fn has_code(error: &anyhow::Error, code: Code) -> bool {
    error.downcast_ref::<Problem>().is_some_and(|problem| problem.code == code)
}

impl Target {
    pub async fn find(server: &Server, args: &Args) -> Result<Option<Self>> {
        let mut summary: TemplateSummary =
            match server.get(&["templates", args.slug.as_str()], &[]).await {
                Err(error) if has_code(&error, Code::NotFound) => return Ok(None),
                found => found?,
            };
        if let Some(schema) = args.schema.as_ref().filter(|schema| **schema != summary.schema) {
            return Err(Exit::Usage.because(format!(
                "{} has the schema {}, not {schema}, and that never changes; leave out `--schema`, or choose another slug",
                args.slug.as_str(), summary.schema
            )));
        }
        let applied: Applied =
            server.get(&["templates", &summary.id.to_string(), "applied"], &[]).await?;
        // An apply may have come between the two answers.
        summary.revision = summary.revision.max(applied.revision.unwrap_or_default());
        let base =
            Version::new(applied.config.parse()?, serde_json::from_str(applied.files.as_str())?);
        let theirs = server.version(summary.id, summary.revision).await?;
        Ok(Some(Self {
            summary,
            theirs,
            base,
            last_apply: applied.id,
            applied_at: applied.revision,
        }))
    }

    /// With the values that name no file, since a schema may refuse an empty config. Also says
    /// whether it was this call that made it.
    pub async fn make(server: &Server, args: &Args, config: &Value) -> Result<(Self, bool)> {
        let (slug, mut config) = (args.slug.as_str(), config.clone());
        remove_unmet_references(&mut config, &Default::default());
        let name = args.name.as_deref().unwrap_or(slug);
        let mut body = json!({"name": name, "slug": slug, "config": config, "applied": true});
        for (field, flag) in [("schema", &args.schema), ("collection", &args.collection)] {
            if let Some(value) = flag {
                body[field] = value.as_str().into();
            }
        }
        let is_ours = match server.post::<Value>(&["templates"], &body).await {
            Ok(_) => true,
            Err(error) if has_code(&error, Code::NameTaken) => false,
            Err(error) => return Err(error.context(cannot_make(args))),
        };
        Ok((Self::find(server, args).await?.with_context(|| slug_is_taken(slug))?, is_ours))
    }

    /// Fails as [`Self::make`] would, as far as reading can tell.
    pub async fn could_be_made(server: &Server, args: &Args) -> Result<()> {
        let route = ["collections", collection(args)];
        server.get::<Value>(&route, &[]).await.with_context(|| cannot_make(args))?;
        let trash: Vec<Value> = server.all(&["templates"], &[("trashed", "true")]).await?;
        let slug = args.slug.as_str();
        ensure!(trash.iter().all(|template| template["slug"] != slug), slug_is_taken(slug));
        Ok(())
    }

    /// Says who made theirs, as far as history tells at once. The conflicts stand without that.
    pub async fn attribute(&self, server: &Server, conflicts: &mut [Conflict]) {
        let id = self.summary.id.to_string();
        let route = ["templates", &id, "revisions"];
        let values = conflicts.iter_mut().filter(|it| it.kind == ConflictKind::Config);
        for conflict in values.take(MOST_ATTRIBUTED) {
            // Large changes near the path count towards the limit, though they are left out.
            let query = [("path", conflict.path.as_str()), ("limit", "20")];
            let found = server.get::<Page<Authorship>>(&route, &query);
            let Ok(Page { items, .. }) = found.await else { return };
            if let Some(last) = items.into_iter().find(|it| it.revision <= self.summary.revision) {
                (conflict.changed_by, conflict.changed_by_id) = (Some(last.author), last.author_id);
                (conflict.changed_in, conflict.changed_at) = (Some(last.revision), Some(last.at));
            }
        }
    }
}

fn collection(args: &Args) -> &str {
    args.collection.as_deref().unwrap_or("default")
}

fn cannot_make(args: &Args) -> String {
    let (slug, place) = (args.slug.as_str(), collection(args));
    format!("cannot make {slug} in the collection {place} (`--collection`)")
}

fn slug_is_taken(slug: &str) -> String {
    format!(
        "{slug} is the slug of a template in the trash, or of one that this token cannot see; restore or purge that, or choose another slug"
    )
}
