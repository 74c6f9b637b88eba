import { Alert, List, NativeSelect, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import { FormDialog, scrollIntoView } from '@/ui/FormDialog';
import { describeError } from '@/ui/problemText';
import { Loaded } from '@/ui/states';
import { someOf } from '@/ui/text';
import type { Movable, Plan } from './plan';
import { t } from './text';
import { useMove, type Refusal } from './useMove';

const namesOf = (templates: Movable[]): string => someOf(templates.map(({ name }) => name));

const placesOf = (templates: Movable[]): string =>
  someOf([...new Set(templates.map(({ collection }) => collection))]);

function Consequences(plan: Plan): ReactNode {
  const { target, moving, notPermitted, keptInReview } = plan;
  const effects = [
    t.gainSight(target),
    t.loseSight(placesOf(moving)),
    plan.entersReview && t.entersReview,
    moving.some(({ hasKin }) => hasKin) && t.kinStay,
    t.liveStays,
  ];
  const warnings = [
    plan.leavesReview && t.leavesReview,
    keptInReview.length > 0 && t.keptInReview(namesOf(keptInReview)),
    notPermitted.length > 0 && t.notPermitted(namesOf(notPermitted)),
  ];
  return (
    <>
      {moving.length > 0 && (
        <List size="sm" spacing={4}>
          {effects.map((effect) => effect && <List.Item key={effect}>{effect}</List.Item>)}
        </List>
      )}
      {warnings.map(
        (warning) =>
          warning && (
            <Alert key={warning} role="status" color="orange" p="xs">
              {warning}
            </Alert>
          ),
      )}
    </>
  );
}

/** `plan` has each template as it is since the refusal. */
function reasonOf({ template, error }: Refusal, plan: Plan): string {
  const now = plan.templates.find(({ id }) => id === template.id)?.collection;
  if (now && now !== template.collection) return t.movedMeanwhile(now);
  const { title, message } = describeError(error);
  return problemOf(error)?.reason === 'unapproved_schedule'
    ? t.hasSchedule
    : `${title}. ${message}`;
}

interface MoveDialogProps {
  ids: string[];
  onMoved?: (ids: string[]) => void;
  onClose: () => void;
}

export function MoveDialog({ ids, onMoved, onClose }: MoveDialogProps): ReactNode {
  const { loaded, choose, moved, refusals, run } = useMove(ids, onMoved);
  const plan = loaded.data;
  const count = plan?.moving.length ?? 0;
  const choice = (plan: Plan): ReactNode => (
    <>
      {plan.templates.length > 0 && (
        <Text inherit>{t.whereNow(namesOf(plan.templates), placesOf(plan.templates))}</Text>
      )}
      {plan.templates.length < ids.length && (
        <Text inherit>{t.gone(ids.length - plan.templates.length)}</Text>
      )}
      <NativeSelect
        label={t.target}
        description={t.targetHint}
        data={[{ value: '', label: t.choose }, ...plan.targets]}
        value={plan.target}
        onChange={(event) => choose(event.target.value)}
      />
      <Consequences {...plan} />
      {moved > 0 && <div role="status">{t.soFar(moved)}</div>}
      {refusals.length > 0 && (
        <Alert ref={scrollIntoView} color="red" p="sm" title={t.refused(refusals.length)}>
          {refusals.map((refusal) => (
            <Text key={refusal.template.id} inherit>
              <b>{refusal.template.name}</b> · {reasonOf(refusal, plan)}
            </Text>
          ))}
        </Alert>
      )}
    </>
  );
  return (
    <FormDialog
      size={520}
      title={t.title}
      submitLabel={count > 1 ? t.moveCount(count) : t.move}
      disabled={count === 0}
      action={async () => plan && run(plan)}
      onClose={onClose}
    >
      <Loaded query={loaded}>{choice}</Loaded>
    </FormDialog>
  );
}
