//! The planner, with its groups and shortcuts, against one plain three-way merge at a time.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::merger::propose;
use super::working_copy::WorkingCopy;
use super::{Facts, Head, ParentStep, Past, Pending, Plan, Planned, Stop, Verdict, plan};
use crate::editing::{ConfigEdit, Edit, Error, Origin, Writer};
use crate::merge::tests::{BOUNDS, applied, document, patch, seeded};
use crate::merge::{self, Change, Own, Patch};
use crate::model::{
    Actor, Base, Code, Config, Conflict, Era, Lineage, ParentRevision, Problem, Revision, Stamp,
    TemplateId, Timestamp, WriteGuard,
};
use crate::settings::Settings;
use crate::store::StoredHead;
use crate::templates::schemas::Schema;
use crate::templates::{Limits, TemplateState};
use crate::theme::design_tokens::Fingerprint;

pub fn facts() -> Facts {
    Facts {
        // A rule that random edits break now and then, after they have been applied to the copy.
        schema: Arc::new(
            Schema::compile(json!({"properties": {"c": {"not": {"const": 2}}}}), None)
                .unwrap()
                .with_independent_fields(),
        ),
        limits: Limits::from(&Settings::load(None, []).unwrap()),
        now: Timestamp(0),
        schema_fence: None,
        stamp: Stamp(2),
        taken_keys: Default::default(),
        taken_slugs: Vec::new(),
        files: Default::default(),
        ended_attempts: Vec::new(),
        parent: ParentStep::None,
    }
}

pub fn head(config: &Value) -> Head {
    let guard = WriteGuard {
        id: TemplateId::generate(),
        revision: 1,
        stamp: Stamp(1),
        era: Era::default(),
        trashed: false,
        hold: None,
        now: Timestamp(0),
    };
    let config = Config::from_value(config);
    Head::new(StoredHead {
        guard,
        name: String::new(),
        slug: None,
        schema: String::new(),
        assets_revision: 1,
        lineage: None,
        config,
    })
}

pub fn pending(head: &Head, base: Revision, patch: &Patch) -> Pending {
    let writer =
        Writer { author: Actor::named("ops"), base: Base::Merge(base), hold: None, key: None };
    let config = match patch {
        Patch::Merge(patch) => ConfigEdit::Merge(Config::from_value(patch)),
        Patch::Steps(steps) => ConfigEdit::Steps(Config::from_value(&json!(steps))),
    };
    Pending::new(Edit::new(head.stored.guard.id, writer, Origin::Edit, config))
}

pub fn planned(head: &Head, facts: &Facts, edits: &[Pending]) -> Box<Plan> {
    let Planned::Ready(plan) = plan(head, facts, edits).unwrap() else { unreachable!() };
    plan
}

#[test]
fn a_batch_whose_tokens_were_read_beside_a_file_that_is_gone_is_not_planned() {
    let (facts, head) = (facts(), head(&json!({})));
    let file =
        json!({"path": "a.tokens.json", "sha256": "0".repeat(64), "size": 2, "content_type": ""});
    let file = serde_json::from_value(file).unwrap();
    for (files, is_stale) in [(vec![], false), (vec![file], true)] {
        let mut pending = pending(&head, 1, &Patch::Merge(json!({"a": 1})));
        Arc::get_mut(&mut pending.edit).unwrap().batch.tokens_read_beside =
            Some(Fingerprint::of(&files));
        let copy = WorkingCopy::new(&head, &facts);
        let stop = propose(&copy, &pending).err();
        assert_eq!(matches!(stop, Some(Stop::Refused(Error::TokensFilesChanged))), is_stale);
    }
}

fn three_way(base: &Value, theirs: &Value, patch: &Patch) -> Result<merge::Merged, Code> {
    let yours = applied(base, &patch.clone().changes(base, BOUNDS).map_err(|_| Code::PatchFailed)?);
    Ok(merge::three_way(base, theirs, &yours, &patch.named()))
}

/// What one edit should make of `theirs`.
fn expected(base: &Value, theirs: &Value, patch: &Patch) -> Result<Value, Code> {
    let merged = three_way(base, theirs, patch)?;
    match applied(theirs, &merged.changes) {
        _ if !merged.clashes.is_empty() => Err(Code::EditConflict),
        config if config["c"] == 2 && config != *theirs => Err(Code::InvalidConfig),
        config => Ok(config),
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn groups_decide_as_single_edits_would_and_history_replays_to_the_same_text(
        first in document(),
        groups in prop::collection::vec(prop::collection::vec((any::<Index>(), patch(), any::<bool>()), 1..6), 1..8),
    ) {
        let (facts, mut head) = (facts(), head(&first));
        let (mut served, mut replayed) = (vec![first.clone()], first);
        for group in groups {
            let edit = |(base, patch, with_base): &(Index, Patch, bool)| {
                let base = base.index(served.len());
                let state = TemplateState { name: String::new(), assets_revision: 1, config: Config::from_value(&served[base]) };
                let past = with_base.then(|| Arc::new(Past { base: state, seen: None, era: Era::default() }));
                (base, Pending { past, ..pending(&head, base as i64 + 1, patch) })
            };
            let (bases, edits): (Vec<usize>, Vec<Pending>) = group.iter().map(edit).unzip();
            let plan = planned(&head, &facts, &edits);

            for ((verdict, base), (_, patch, with_base)) in plan.verdicts.iter().zip(bases).zip(&group) {
                let current = served.last().unwrap().clone();
                let expected = expected(&served[base], &current, patch);
                match verdict {
                    Verdict::Done(edited) => {
                        let config = edited.config.to_value().unwrap();
                        prop_assert_eq!(Ok(&config), expected.as_ref());
                        served.extend((config != current).then_some(config));
                        prop_assert_eq!(edited.revision, served.len() as i64);
                    }
                    Verdict::Refused(Error::Conflict { conflicts, .. }) => {
                        let sides = |it: &Conflict| json!([it.path, it.base, it.theirs, it.yours]).to_string();
                        let whole = three_way(&served[base], &current, patch).unwrap().clashes.into_iter();
                        let whole = whole.map(|it| json!([it.path, it.base, it.theirs, it.yours]).to_string());
                        prop_assert_eq!(Vec::from_iter(conflicts.iter().map(sides)), Vec::from_iter(whole));
                    }
                    Verdict::Refused(problem) => prop_assert_eq!(Err(Problem::from(problem.clone()).code), expected),
                    _ => prop_assert!(matches!(verdict, Verdict::NeedsPast { .. }) && !with_base, "{verdict:?}"),
                }
            }
            for revision in &plan.write.revisions {
                merge::apply(&mut replayed, &serde_json::from_str::<Vec<Change>>(&revision.changes).unwrap()).unwrap();
                prop_assert_eq!(replayed.to_string(), served[revision.revision as usize - 1].to_string());
            }
            head.advance(plan.head, plan.checked, plan.changes);
        }
    }
}

#[test]
fn patches_to_different_fields_never_need_their_base() {
    let mut head = head(&json!({"clients": {}}));
    for n in 0..50 {
        let edit = pending(&head, 1, &Patch::Merge(json!({"clients": {n.to_string(): n}})));
        let plan = planned(&head, &facts(), &[edit]);
        assert!(matches!(plan.verdicts[..], [Verdict::Done(_)]));
        head.advance(plan.head, plan.checked, plan.changes);
    }
    assert_eq!(head.revision(), 51);
}

#[test]
fn a_conflict_with_a_recent_change_needs_no_history_and_an_older_one_asks_for_it() {
    let (facts, mut head) = (facts(), head(&json!({"a": 0, "b": 0})));
    let mut set = |base, patch| {
        let mut plan = planned(&head, &facts, &[pending(&head, base, &Patch::Merge(patch))]);
        head.advance(plan.head, plan.checked, plan.changes);
        plan.verdicts.remove(0)
    };
    for revision in 1..1000 {
        assert!(matches!(set(revision, json!({"a": revision, "b": revision})), Verdict::Done(_)));
    }

    let Verdict::Refused(Error::Conflict { conflicts, .. }) = set(990, json!({"a": -1})) else {
        panic!("no conflict");
    };
    let Conflict { base, theirs, changed_in, changed_by, .. } = &conflicts[0];
    assert_eq!(json!([base, theirs, changed_in, changed_by]), json!([989, 999, 1000, "ops"]));
    assert!(matches!(set(10, json!({"a": -1})), Verdict::NeedsPast { .. }));

    set(1000, json!({"b": "x".repeat(20_000)}));
    set(1001, json!({"a": 0, "b": 0}));
    assert!(matches!(set(1001, json!({"b": -1})), Verdict::NeedsPast { .. }));
}

#[test]
fn each_edit_of_a_group_adds_to_what_is_own_and_one_that_needs_the_parent_waits_for_the_next() {
    let mut head = head(&json!({}));
    let parent = ParentRevision { id: TemplateId::generate(), revision: 1 };
    head.stored.lineage = Some(Arc::new(Lineage { parent, own: Own::default() }));
    let patches = [json!({"a": 1}), json!({"c": 2}), json!({"b": 1}), json!({"d": 1})];
    let mut edits = patches.map(|patch| pending(&head, 1, &Patch::Merge(patch)));
    Arc::get_mut(&mut edits[3].edit).unwrap().origin = Origin::Undo(1);

    let plan = planned(&head, &facts(), &edits);

    assert!(matches!(plan.verdicts[..], [Verdict::Done(_), Verdict::Refused(_), Verdict::Done(_)]));
    assert_eq!(json!(plan.head.lineage.unwrap().own), json!(["/a", "/b"]));
    assert_eq!(plan.write.lineages.len(), 2);
}

#[test]
fn a_base_in_the_gap_is_never_taken_on_trust() {
    let mut head = head(&json!({}));
    head.stored.guard.era.floor = 1000;
    let set = |head: &Head, (base, key): (Revision, &str)| {
        pending(head, base, &Patch::Merge(json!({key: 1})))
    };
    let revisions = |plan: &Plan| -> Vec<_> {
        let made = |verdict: &Verdict| {
            if let Verdict::Done(edited) = verdict { Some(edited.revision) } else { None }
        };
        plan.verdicts.iter().map(made).collect()
    };

    let plan = planned(
        &head,
        &facts(),
        &[(1, "a"), (2, "b"), (1, "d"), (1000, "e")].map(|edit| set(&head, edit)),
    );
    assert_eq!(revisions(&plan), [Some(1000), None, Some(1001), Some(1002)]);
    let first = &plan.write.revisions[0];
    assert!(first.details.previous_revision == Some(1) && first.snapshot.is_some());

    head.advance(plan.head, plan.checked, plan.changes);
    let plan = planned(&head, &facts(), &[(999, "f"), (1002, "g")].map(|edit| set(&head, edit)));
    assert_eq!(revisions(&plan), [None, Some(1003)]);
}
