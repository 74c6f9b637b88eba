//! `--publish`: releases the folder, but nobody's draft, and nothing that an operator has stopped.

use anyhow::Result;

use super::args::Args;
use super::difference::Difference;
use super::report::Report;
use super::round::Outcome;
use crate::client::{Exit, Past, Published, Server, Step, Version};
use crate::model::{Revision, Timestamp};

pub async fn run(
    server: &Server,
    args: &Args,
    outcome: Outcome,
    report: &mut Report,
) -> Result<()> {
    let Outcome { template, revision, since, mine, result } = outcome;
    let terms = &args.terms;
    let past = Past::read(server, template).await?;
    let (revision, asked) = match past.step(since, terms) {
        Step::Leave(release) => {
            report.published = Some(Published::before(release));
            return Ok(());
        }
        Step::Amend(live) => (live, terms.to_amend(Timestamp::now())),
        Step::Publish if report.not_in_git.count() == 0 => (revision, terms.clone()),
        Step::Publish => {
            let served = match past.served_before(terms) {
                Some(served) => server.version(template, served).await?,
                None => Version::empty(),
            };
            report.unpublished = Difference::between_apart_from(&served, &result, &mine);
            if report.unpublished.count() > 0 && !args.with_edits {
                return Err(has_drafts(args, revision));
            }
            (revision, terms.clone())
        }
    };
    if args.dry_run {
        return Ok(());
    }
    report.published = Some(match past.publish(server, (template, revision), &asked).await {
        Ok(published) => published,
        // A run with a later folder may have come between.
        Err(error) if Exit::of(&error) == Exit::Conflict => {
            let now = Past::read(server, template).await?;
            let Step::Leave(release) = now.step(since, terms) else { return Err(error) };
            Published::before(release)
        }
        Err(error) => return Err(error),
    });
    Ok(())
}

fn has_drafts(args: &Args, revision: Revision) -> anyhow::Error {
    let command = match args.dry_run {
        true => "add `--with-edits`".to_owned(),
        false => format!("run `themekeep publish {} --revision {revision}`", args.slug.as_str()),
    };
    Exit::Conflict.because(format!(
        "the template has edits that are neither in Git nor published, and may be unfinished. Have their author publish or undo them, or {command} to publish them too."
    ))
}
