//! Approves or rejects all that waits of one request. Each takes its templates' locks and looks
//! again, so of two verdicts, or a verdict and a cancellation, exactly one has an effect.

use std::collections::HashMap;

use super::error::{Error, Result};
use super::preparation::prepare;
use super::request::{Approve, Item, Reject};
use super::service::Releases;
use super::terms::{Terms, note};
use super::{publishing, rights};
use crate::accounts::Action;
use crate::model::{
    Actor, Caller, Idempotency, Release, ReleaseId, ReleaseState, Review, Revision, Submission,
    TemplateId, TemplateRef, Timestamp,
};
use crate::store::Request;

type Replaces = HashMap<TemplateId, Option<Revision>>;

impl Releases {
    pub async fn approve(
        &self,
        at @ (_, id): (TemplateId, ReleaseId),
        approval: Approve,
        caller: &Caller,
        key: Option<Idempotency>,
    ) -> Result<Release> {
        let note = note(approval.note.as_deref())?;
        let seen = self.request_of(at).await?;
        let asked = in_review(&seen, id)?;
        let (mut terms, action) = (Terms::of_submission(asked), rights::approval_of(asked));
        terms.pending = approval.pending.or(terms.pending);
        // So that a refusal comes before the slow part, whose errors may name any template.
        let labels = self.store.labels(&templates(&seen)).await?;
        rights::on_all(
            caller,
            action,
            labels.iter().map(|(id, (_, collection))| (*id, collection)),
        )?;
        let replaces = self.by_id(approval.replaces, caller).await?;
        let items = items_of(&seen, &replaces)?;
        let _turn = self.turn(&terms, caller).await?;
        let prepared = Box::pin(prepare((&self.templates, &self.delivery), &terms, &items)).await?;
        let mut prepared: HashMap<_, _> = templates(&seen).into_iter().zip(prepared).collect();

        let transaction = self.store.begin().await?;
        let request = transaction.lock_request(asked.release.request()).await?;
        let Release { author, author_id, created_at, .. } =
            in_review(&request, id)?.release.clone();
        // Some may have been cancelled meanwhile.
        let (ids, items, now) = (templates(&request), items_of(&request, &replaces)?, request.now);
        rights::on_locked(&transaction, caller, action, &ids).await?;
        let prepared = ids.iter().map(|id| prepared.remove(id).flatten()).collect();
        let locked = (&transaction.lock_heads(&ids).await?, now);
        let author = Actor { id: author_id, name: author.into() };
        let plans = publishing::decide(&transaction, locked, (&terms, &items), prepared, &author);
        let mut plans = Box::pin(plans).await?;

        let (reviewer, review) = (caller.actor(), review(caller, now, note));
        for (plan, _) in &mut plans {
            (plan.release.created_at, plan.release.review) = (created_at, Some(review.clone()));
        }
        transaction.remove_approved(&releases(&request), &reviewer).await?;
        let published = Box::pin(publishing::write(&transaction, plans, now, &reviewer)).await?;
        let answer = published.into_iter().find(|it| it.id == id).ok_or(Error::NoRelease)?;
        transaction.commit_once(key, &answer).await?;
        self.changed(&ids);
        Ok(answer)
    }

    pub async fn reject(
        &self,
        at @ (_, id): (TemplateId, ReleaseId),
        rejection: Reject,
        caller: &Caller,
        key: Option<Idempotency>,
    ) -> Result<Release> {
        let note = note(rejection.note.as_deref())?.ok_or(Error::NoReason)?;
        let request = in_review(&self.request_of(at).await?, id)?.release.request();
        let transaction = self.store.begin().await?;
        let request = transaction.lock_request(request).await?;
        let mut answer = in_review(&request, id)?.release.clone();
        rights::on_locked(&transaction, caller, Action::Publish, &templates(&request)).await?;
        let review = review(caller, request.now, Some(note));
        transaction.reject(&releases(&request), review.clone(), &caller.actor()).await?;
        (answer.state, answer.ended_at) = (ReleaseState::Rejected, Some(request.now));
        answer.review = Some(review);
        transaction.commit_once(key, &answer).await?;
        Ok(answer)
    }

    async fn request_of(&self, at: (TemplateId, ReleaseId)) -> Result<Request> {
        self.store.existing(at.0).await?;
        self.store.request_of(at).await?.ok_or(Error::NoRelease)
    }

    async fn by_id(
        &self,
        replaces: HashMap<TemplateRef, Option<Revision>>,
        caller: &Caller,
    ) -> Result<Replaces> {
        let mut by_id = HashMap::new();
        for (template, revision) in replaces {
            let id = self.templates.gate.find(caller, Action::Read, template, None).await?;
            if by_id.insert(id, revision).is_some() {
                return Err(Error::ReplacesTwice(id));
            }
        }
        Ok(by_id)
    }
}

fn in_review(request: &Request, id: ReleaseId) -> Result<&Submission> {
    request.waiting().find(|it| it.release.id == id).ok_or_else(|| {
        let release = request.releases().find(|release| release.id == id);
        release.map_or(Error::NoRelease, |release| Error::NotInReview(Box::new(release.clone())))
    })
}

fn templates(request: &Request) -> Vec<TemplateId> {
    request.waiting().map(|it| it.release.template).collect()
}

fn releases(request: &Request) -> Vec<Release> {
    request.waiting().map(|it| it.release.clone()).collect()
}

/// With the reviewer's `replaces` in place of the author's.
fn items_of(request: &Request, replaces: &Replaces) -> Result<Vec<Item>> {
    let waiting = templates(request);
    if let Some(&stray) = replaces.keys().find(|id| !waiting.contains(id)) {
        let was_in_it = request.releases().any(|release| release.template == stray);
        return Err(if was_in_it { Error::LeftRequest(stray) } else { Error::NotInRequest(stray) });
    }
    let item = |Submission { release, replaces: authors, .. }: &Submission| Item {
        template: release.template,
        revision: release.revision,
        replaces: replaces.get(&release.template).copied().or(*authors),
        submitted_as: Some(release.id),
    };
    Ok(request.waiting().map(item).collect())
}

fn review(caller: &Caller, at: Timestamp, note: Option<String>) -> Review {
    Review { by: caller.name.to_string(), by_id: Some(caller.id), at, note }
}
