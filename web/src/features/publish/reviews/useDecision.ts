import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { queryClient } from '@/api/client';
import { refreshReleases } from '@/api/releases';
import { useSession } from '@/api/session';
import type { JointRelease, Release, ReviewRequest } from '@/api/types';
import { useOnce } from '@/api/useOnce';
import { equal } from '@/lib/json';
import { ChangedMeanwhile } from '@/ui/useShownFacts';
import type { Publisher, Question } from '../usePublish';
import { approve, askAboutSchedules, isUndoneBySchedule, reject } from './decisions';
import { requestQuery, type Address } from './queries';
import { changesSince, type Change } from './request';

type Verdict = 'approve' | 'reject';

export interface Decision extends Pick<Publisher, 'error' | 'question' | 'overcome' | 'giveUp'> {
  note: string;
  setNote: (note: string) => void;
  lacksNote: boolean;
  decide: (verdict: Verdict) => void;
  /** What was last pressed. */
  tried: Verdict | undefined;
  isPending: boolean;
  /** The request has been decided by this person, as `tried` says and with the note that was sent. */
  isOwn: boolean;
  /** Nothing can be approved until these are acknowledged, so none slips in before a click. */
  changes: Change[];
  acknowledge: () => void;
}

export function useDecision(address: Address, request: ReviewRequest, lead: Release): Decision {
  const [seen, setSeen] = useState(request);
  const [note, setNote] = useState('');
  const [wantsNote, setWantsNote] = useState(false);
  const [question, setQuestion] = useState<Question>();
  const [sentNote, setSentNote] = useState<string>();
  const me = useSession().data?.id;
  const once = useOnce();
  const shown = { request, lead, note: note.trim() };

  const send = async (verdict: Verdict, pending?: JointRelease['pending']): Promise<void> => {
    setSentNote(shown.note);
    try {
      // The server checks what each replaces, but not its end or the schedules that it cancels.
      const now = verdict === 'approve' && (await queryClient.fetchQuery(requestQuery(address)));
      if (now && changesSince(seen, now).length > 0) throw new ChangedMeanwhile();
      await once([verdict, shown, pending], (headers) =>
        verdict === 'approve' ? approve(shown, headers, pending) : reject(shown, headers),
      );
    } catch (error) {
      const asked = isUndoneBySchedule(error, lead) && (await askAboutSchedules(shown));
      if (!asked || asked.obstacles.length === 0) throw error;
      setQuestion(asked);
    } finally {
      await refreshReleases(request.items.map(({ release }) => release.template));
    }
  };

  const { mutate, reset, isPending, error, variables } = useMutation({
    mutationFn: (verdict: Verdict) => send(verdict),
  });
  const changes = changesSince(seen, request);
  if (question && changes.length > 0) setQuestion(undefined);

  return {
    note,
    setNote,
    lacksNote: wantsNote && !shown.note,
    decide: (verdict) => {
      const lacksNote = verdict === 'reject' && !shown.note;
      setWantsNote(lacksNote);
      if (!lacksNote && !isPending) mutate(verdict);
    },
    tried: variables,
    isPending,
    isOwn:
      lead.review?.by_id === me &&
      (lead.review?.note ?? '') === sentNote &&
      (lead.state === 'rejected') === (variables === 'reject'),
    error,
    changes,
    acknowledge: () => {
      setSeen(request);
      reset();
    },
    question,
    overcome: async (asked, pending) => {
      const now = await askAboutSchedules(shown);
      if (now.obstacles.length === 0) return send('approve');
      if (equal(now, asked)) return send('approve', pending);
      setQuestion(now);
      throw new ChangedMeanwhile();
    },
    giveUp: () => setQuestion(undefined),
  };
}
