//! Words the server's refusal of a release for somebody who has flags, and no JSON.

use super::terms::{OrNone, ReleaseTerms};
use crate::client::exit::Exit;
use crate::model::{Code, Problem, Revision};

const IN_FLAGS: [(&str, &str); 5] = [
    ("`publish_at`", "`--at`"),
    ("`ends_at`", "`--ends-at`"),
    ("`note`", "`--note`"),
    ("or null for", "or `never` for"),
    (": see `errors`", ""),
];

pub fn in_flags(error: anyhow::Error, revision: Revision, terms: &ReleaseTerms) -> anyhow::Error {
    let mut problem = match error.downcast::<Problem>() {
        Ok(problem) => problem,
        Err(other) => return other,
    };
    let is_usage = problem.code == Code::InvalidRequest || problem.detail.starts_with("`note`");
    problem.detail = match problem.code {
        Code::ReleaseConflict => conflict(&problem, revision, terms),
        _ => IN_FLAGS.iter().fold(problem.detail, |text, (json, flag)| text.replace(json, flag)),
    };
    if is_usage { Exit::Usage.instead(problem.into()) } else { problem.into() }
}

/// Names both flags if both are needed, so that one more run is enough.
fn conflict(Problem { details, .. }: &Problem, revision: Revision, terms: &ReleaseTerms) -> String {
    let mut sentences = vec!["Nothing was published.".to_owned()];
    match (details.live_revision.flatten(), terms.replaces) {
        (live, Some(OrNone(expected))) if live == expected => {}
        (None, Some(_)) => sentences.push(
            "No release comes before this one. To publish all the same, give `--replaces none`."
                .to_owned(),
        ),
        (Some(live), expected) if expected.is_some() || live > revision => sentences.push(format!(
            "Revision {revision} would replace revision {live}. If you mean that, give `--replaces {live}`."
        )),
        _ => {}
    }
    if let [first, others @ ..] = &details.scheduled[..] {
        let others = match others.len() {
            0 => String::new(),
            count => format!(", as would {count} more"),
        };
        sentences.push(format!(
            "The older revision {} is scheduled for {}, and would undo this release{others}. Give `--pending cancel` to call that off, or `--pending keep`.",
            first.revision, first.publish_at
        ));
    }
    sentences.join(" ")
}
