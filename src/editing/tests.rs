//! The planner, with its groups and shortcuts, against one plain three-way merge at a time.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::head::Head;
use super::plan::{Facts, Planned, Verdict, plan};
use super::{ConfigEdit, Edit, Origin, Writer};
use crate::merge::tests::{BOUNDS, applied, document, patch, seeded};
use crate::merge::{self, Change, Patch};
use crate::model::{Base, Code, Config, TemplateId, Timestamp, WriteGuard};
use crate::settings::Settings;
use crate::store::{StoredHead, TemplateState};
use crate::templates::Limits;
use crate::templates::schemas::Schema;

fn facts() -> Facts {
    Facts {
        // A rule that random edits break now and then, after they have been applied to the copy.
        schema: Arc::new(
            Schema::compile(json!({"properties": {"c": {"not": {"const": 2}}}})).unwrap(),
        ),
        limits: Limits::from(&Settings::load(None, []).unwrap()),
        now: Timestamp(0),
        keys: Default::default(),
        files: Default::default(),
        ended_attempts: Vec::new(),
    }
}

fn head(config: &Value) -> Head {
    let guard = WriteGuard {
        id: TemplateId::generate(),
        revision: 1,
        trashed: false,
        hold: None,
        now: Timestamp(0),
    };
    let config = Config::from_value(config).unwrap();
    Head::new(StoredHead {
        guard,
        name: String::new(),
        schema: String::new(),
        assets_revision: 1,
        config,
    })
}

/// What one edit should make of `theirs`.
fn expected(base: &Value, theirs: &Value, patch: &Patch) -> Result<Value, Code> {
    let yours = applied(base, &patch.changes(base, BOUNDS).map_err(|_| Code::PatchFailed)?);
    let merged = merge::three_way(base, theirs, &yours, &patch.named());
    match applied(theirs, &merged.changes) {
        _ if !merged.clashes.is_empty() => Err(Code::EditConflict),
        config if config["c"] == 2 && config != *theirs => Err(Code::InvalidConfig),
        config => Ok(config),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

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
                let writer = Writer { author: crate::model::Actor::named("ops"), base: Base::Merge(base as i64 + 1), hold: None, key: None };
                let config = Config::from_value(&served[base]).unwrap();
                let base_state = with_base.then(|| TemplateState { name: String::new(), assets_revision: 1, config });
                (base, Edit { base_state, ..Edit::new(head.stored.guard.id, writer, Origin::Edit, ConfigEdit::Patch(patch.clone())) })
            };
            let (bases, edits): (Vec<usize>, Vec<Edit>) = group.iter().map(edit).unzip();
            let Planned::Ready(plan) = plan(&head, &facts, &edits.iter().collect::<Vec<_>>()).unwrap() else { unreachable!() };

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
                    Verdict::Refused(problem) => prop_assert_eq!(Err(problem.code), expected),
                    _ => prop_assert!(matches!(verdict, Verdict::NeedsBase) && !with_base),
                }
            }
            for revision in &plan.commit.writes[0].revisions {
                merge::apply(&mut replayed, &serde_json::from_str::<Vec<Change>>(&revision.changes).unwrap()).unwrap();
                prop_assert_eq!(replayed.to_string(), served[revision.revision as usize - 1].to_string());
            }
            head.advance(plan.head, &plan.touched);
        }
    }
}

#[test]
fn patches_to_different_fields_never_need_their_base() {
    let mut head = head(&json!({"clients": {}}));
    for n in 0..50 {
        let writer = Writer {
            author: crate::model::Actor::named("ops"),
            base: Base::Merge(1),
            hold: None,
            key: None,
        };
        let patch = ConfigEdit::Patch(Patch::Merge(json!({"clients": {n.to_string(): n}})));
        let edit = Edit::new(head.stored.guard.id, writer, Origin::Edit, patch);
        let Planned::Ready(plan) = plan(&head, &facts(), &[&edit]).unwrap() else { unreachable!() };
        assert!(matches!(plan.verdicts[..], [Verdict::Done(_)]));
        head.advance(plan.head, &plan.touched);
    }
    assert_eq!(head.revision(), 51);
}
