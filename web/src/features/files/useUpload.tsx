import { useState, type ReactNode } from 'react';
import { useSession } from '@/api/session';
import { sendBatch, type Batch } from '@/api/transfers';
import { Store, useStore } from '@/lib/store';
import { ConflictList } from '@/ui/ConflictList';
import type { Side } from '@/ui/ConflictValues';
import { FormDialog } from '@/ui/FormDialog';
import { useWorkspace } from '@/ui/workspace';
import { BatchPicture } from './BatchPicture';
import { t } from './text';
import { planUpload, type UploadPlan } from './uploadPlan';

interface Question {
  plan: UploadPlan;
  userId: string;
  /** The revision at which the page had opened. */
  opened: number;
}

/** Outside the page, so that one which comes after the operator has moved on waits for them. */
const questions = new Store<Question[]>([]);

async function carryOut(plan: UploadPlan, side: Side): Promise<void> {
  const batch = await plan.resolve(side);
  if (batch) sendBatch(batch);
}

/** Sends a batch, or first asks if it would overwrite something that the operator has not seen. */
export function useUpload(): (dropped: Omit<Batch, 'templateId' | 'base'>) => Promise<void> {
  const [opened] = useState(useWorkspace().template);
  const me = useSession().data;
  return async (dropped) => {
    if (!me) return;
    const batch = { ...dropped, templateId: opened.id, base: opened.revision };
    try {
      const plan = await planUpload(batch, opened, me);
      if (plan.conflicts.length === 0) await carryOut(plan, 'yours');
      else questions.set([...questions.get(), { plan, userId: me.id, opened: opened.revision }]);
    } catch {
      // The older base overwrites nothing unseen either: the server then does the comparing.
      sendBatch(batch);
    }
  };
}

export function UploadQuestion(): ReactNode {
  const { id } = useWorkspace().template;
  const me = useSession().data?.id;
  const question = useStore(questions).find(
    ({ plan, userId }) => plan.batch.templateId === id && userId === me,
  );
  if (!question) return null;
  const { plan, opened } = question;
  return (
    <FormDialog
      size={680}
      title={t.unseenTitle}
      submitLabel={t.overrule}
      action={() => carryOut(plan, 'yours')}
      alternative={{ label: t.keepTheirs, action: () => carryOut(plan, 'theirs') }}
      onClose={() => questions.set(questions.get().filter((each) => each !== question))}
    >
      {t.unseenHint}
      <ConflictList
        conflicts={plan.conflicts}
        revisions={{ base: opened, theirs: plan.batch.base }}
        yourFile={(path) => <BatchPicture batch={plan.batch} path={path} />}
      />
    </FormDialog>
  );
}
