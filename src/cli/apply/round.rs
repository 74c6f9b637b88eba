//! One merge of the folder with the template, and the upload of its result.

use anyhow::{Result, bail};

use super::args::Args;
use super::difference::Difference;
use super::plan::{Merge, Plan};
use super::report::Report;
use super::target::Target;
use super::{jobs, wipe};
use crate::client::{Exit, Folder, Form, Needs, Server, Version};
use crate::merge::Json;
use crate::model::{
    ApplyRecord, Code, Conflict, Job, JobState, Problem, Revision, TemplateId, collisions,
};
use crate::templates::rules::refuse_if_any;
use crate::templates::schemas::Schema;
use crate::uploads::Faults;

#[derive(Clone, Copy)]
pub struct Round<'a> {
    pub server: &'a Server,
    pub args: &'a Args,
    pub folder: &'a Folder,
    pub mine: &'a Version,
    pub needs: &'a Needs,
    pub schema: &'a Schema,
}

/// The template with the folder applied, or as it would be after a dry run.
pub struct Outcome {
    pub template: TemplateId,
    pub revision: Revision,
    /// The first revision that had this folder.
    pub since: Revision,
    pub mine: Version,
    pub result: Version,
}

impl Round<'_> {
    /// Merges the folder with `target`, and sends the result. The inner error is the result's refusal.
    pub async fn run(
        &self,
        target: &Target,
        report: &mut Report,
    ) -> Result<Result<Outcome, Problem>> {
        let (Self { server, args, mine, needs, .. }, Target { base, theirs, summary, .. }) =
            (*self, target);
        self.refuse_a_wipe(base)?;
        let Plan { wanted, mut conflicts } =
            Merge { base, theirs, mine, needs, force: args.force }.plan()?;
        target.attribute(server, &mut conflicts).await;
        let empty = Version::empty();
        report.changes = Difference::between(if report.created { &empty } else { theirs }, &wanted);
        report.not_in_git = Difference::between(mine, &wanted);
        if !conflicts.is_empty() && !args.force {
            bail!(clash(target, conflicts));
        }
        report.overruled = conflicts;
        let is_still_down = |path: &&_| mine.files.get(*path) == theirs.files.get(*path);
        report.taken_down = theirs.taken_down.iter().filter(is_still_down).cloned().collect();

        // Even with nothing to change, a new folder must become the base of the next.
        let is_applied = (&base.config, &base.files) == (&mine.config, &mine.files);
        let template = summary.id;
        let outcome = |revision, since, result| Outcome {
            template,
            revision,
            since,
            mine: mine.clone(),
            result,
        };
        if let Some(since) = target.applied_at.filter(|_| is_applied) {
            return Ok(Ok(outcome(summary.revision, since, wanted)));
        }
        if report.not_in_git.count() > 0
            && let Err(problem) = self.fits_together(theirs, &wanted)
        {
            return Ok(Err(problem));
        }
        if args.dry_run {
            let since = if report.changes.count() == 0 { summary.revision } else { Revision::MAX };
            return Ok(Ok(outcome(summary.revision, since, wanted)));
        }
        jobs::refuse_if_held(target)?;
        let form = self.form(target, &wanted)?;
        let revision = match report.job.insert(jobs::run(server, args, target, &form).await?) {
            Job { state: JobState::Succeeded, revision: Some(revision), .. } => *revision,
            Job { error: Some(problem), .. } => return Ok(Err(problem.clone())),
            _ => bail!("nothing was applied: somebody cancelled the job"),
        };
        report.revision = Some(revision);
        // An edit may have come during the upload.
        let result = server.version(template, revision).await?;
        report.not_in_git = Difference::between(mine, &result);
        Ok(Ok(outcome(revision, revision, result)))
    }

    /// Says before the upload, and in a dry run, what the server would say of the merge.
    fn fits_together(&self, theirs: &Version, wanted: &Version) -> Result<(), Problem> {
        let is_kept = |path: &&_| theirs.files.contains_key(*path);
        let paths = || wanted.files.keys();
        let faults =
            Faults::of(collisions(paths().filter(|it| !is_kept(it)), paths().filter(is_kept)));
        if !faults.is_empty() {
            return Err(faults.into());
        }
        Ok(refuse_if_any(self.schema.errors(&wanted.config))?)
    }

    fn refuse_a_wipe(&self, applied: &Version) -> Result<()> {
        let Args { dir, allow_wipe, .. } = self.args;
        let wrong = wipe::suspicion(applied, self.mine, self.folder.theme.is_some());
        match wipe::gap(applied, self.mine, dir).or(wrong.map(String::from)) {
            Some(why) if !allow_wipe => Err(Exit::Refused.because(format!(
                "nothing was applied: the folder {} {why}. If you mean that, add `--allow-wipe`.",
                dir.display()
            ))),
            _ => Ok(()),
        }
    }

    fn form(&self, target: &Target, wanted: &Version) -> Result<Form> {
        let changes = Difference::between(&target.theirs, wanted);
        let mut form = Form::new(&wanted.config, &changes.removed, changes.to_send(), self.folder);
        let (config, files) = (Json::of(&self.mine.config), self.mine.files.clone());
        let record = ApplyRecord { replaces: target.last_apply, config, files };
        form.add_text(ApplyRecord::PATH, serde_json::to_string(&record)?);
        Ok(form)
    }
}

fn clash(target: &Target, conflicts: Vec<Conflict>) -> Problem {
    let revision: Revision = target.summary.revision;
    let why = match target.last_apply {
        Some(_) => "the folder clashes with edits on the server",
        None => {
            "no folder was applied to this template before, and it has other values than this one"
        }
    };
    let problem = Code::EditConflict.because(format!("nothing was applied: {why}"));
    problem.with(|details| (details.revision, details.conflicts) = (Some(revision), conflicts))
}
