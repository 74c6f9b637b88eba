//! The steps of an apply. Each can be interrupted, and the next run goes on from what the server has.

use anyhow::{Context, Result};
use serde_json::Value;
use serde_json::value::RawValue;

use super::args::Args;
use super::difference::Difference;
use super::report::Report;
use super::round::{Outcome, Round};
use super::target::Target;
use super::{jobs, publishing};
use crate::client::{Checked, Exit, Server, Standard, Version, check, terminal};
use crate::model::{Code, Problem};
use crate::theme::CHAT_ROOM;

/// One is lost only to another apply, or to an edit of what this one changes.
const MOST_ROUNDS: usize = 8;
const ADVICE: &str = "Put their values in the folder, or add `--force` to replace them with mine.";

pub async fn run(args: Args) -> Result<()> {
    let (mut report, mut is_done) = (Report::default(), false);
    let steps = async {
        let server = Server::new(&args.connection)?;
        let outcome = apply(&server, &args, &mut report).await?;
        (is_done, report.revision) = (true, outcome.as_ref().map(|it| it.revision));
        let Some(outcome) = outcome.filter(|_| args.publish) else { return Ok(()) };
        publishing::run(&server, &args, outcome, &mut report).await.context(match args.dry_run {
            true => "the folder would be applied, but not published",
            false => "the folder is applied, but not published",
        })
    };
    let outcome = steps.await;
    match args.json {
        true => terminal::print_json(&report, &outcome)?,
        false => report.print(&args, is_done),
    }
    outcome.map_err(|error| terminal::explain(error, ADVICE))
}

/// `None` for a template that a dry run would make.
async fn apply(server: &Server, args: &Args, report: &mut Report) -> Result<Option<Outcome>> {
    let found = Target::find(server, args).await?;
    terminal::progress(format_args!("Checking {}", args.dir.display()));
    let standard = standard(server, args, found.as_ref()).await?;
    let schema = standard.schema.clone();
    let Checked { folder, config, needs, report: checked, refusal } =
        check(&args.dir, standard).await?;
    report.check = Some(checked);
    if let Some(refusal) = refusal {
        return Err(refusal).context("nothing was applied");
    }
    let files = folder.files.iter().map(|(path, file)| (path.clone(), file.sha256));
    let mine = Version::new(config, files.collect());

    let mut target = match found {
        Some(target) => target,
        None if args.dry_run => {
            Target::could_be_made(server, args).await?;
            (report.created, report.changes) =
                (true, Difference::between(&Version::empty(), &mine));
            return Ok(None);
        }
        None => {
            let target;
            (target, report.created) = Target::make(server, args, &mine.config).await?;
            target
        }
    };
    report.template = Some(target.summary.id);
    let round =
        Round { server, args, folder: &folder, mine: &mine, needs: &needs, schema: &schema };
    for _ in 0..MOST_ROUNDS {
        if target.summary.uploading && !args.dry_run {
            jobs::wait_for_earlier(server, args, &target).await?;
            target = read_again(server, args).await?;
        }
        let problem = match round.run(&target, report).await? {
            Ok(outcome) => return Ok(Some(outcome)),
            Err(problem) => problem,
        };
        let now = read_again(server, args).await?;
        let has_moved =
            (now.summary.revision, now.last_apply) != (target.summary.revision, target.last_apply);
        if !(has_moved && may_come_of_a_race(&problem)) {
            return Err(refused(problem, report));
        }
        terminal::progress("The template has changed meanwhile; merging again");
        target = now;
    }
    Err(Exit::TryLater
        .because("others kept changing the same things, and nothing was applied; run this again"))
}

/// The folder is checked against the schema that the server will use.
async fn standard(server: &Server, args: &Args, target: Option<&Target>) -> Result<Standard> {
    let own = target.map(|target| &target.summary.schema);
    let name = own.or(args.schema.as_ref()).map_or(CHAT_ROOM, String::as_str);
    let schema: Box<RawValue> = server.get(&["schemas", name], &[("composed", "true")]).await?;
    let is_chat_room = match target {
        Some(target) => target.summary.extends.is_some(),
        None => {
            let all: Vec<Value> = server.all(&["schemas"], &[]).await?;
            all.iter().any(|schema| schema["name"] == name && schema["extends"] == CHAT_ROOM)
        }
    };
    let stored = target.map(|target| target.theirs.files.clone()).unwrap_or_default();
    Standard::for_server(schema.get(), is_chat_room, stored)
}

async fn read_again(server: &Server, args: &Args) -> Result<Target> {
    let found = Target::find(server, args).await?;
    found.context("nothing was applied: the template was trashed or moved meanwhile")
}

fn may_come_of_a_race(problem: &Problem) -> bool {
    use Code::{AssetInUse, EditConflict, InvalidConfig, RevisionMismatch, UnknownBase};
    matches!(
        problem.code,
        EditConflict | RevisionMismatch | UnknownBase | AssetInUse | InvalidConfig
    )
}

fn refused(problem: Problem, report: &Report) -> anyhow::Error {
    let is_of_the_merge = matches!(problem.code, Code::InvalidConfig | Code::AssetInUse)
        && report.not_in_git.count() > 0;
    anyhow::Error::from(problem).context(match (is_of_the_merge, report.created) {
        (true, _) => "nothing was applied: the folder is valid, but not together with the edits on the server",
        (_, true) => "the template was made, but its files were not applied",
        _ => "nothing was applied",
    })
}
