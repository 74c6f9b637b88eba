import { problemOf } from '@/api/problem';
import type { Room } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { notifyDone } from '@/ui/states';
import { useShownFacts, type ShownFacts } from '@/ui/useShownFacts';
import { loadRoom, refreshRooms, resetRoom } from './queries';
import { t } from './text';

interface Review {
  query: ShownFacts<Room | null>['query'];
  /** Resets the room if it is still as `shown`. If not, shows it as it is now and throws. */
  reset: (shown: Room, headers: KeyHeader) => Promise<void>;
  /** When the operator asks, and after their own takedown. */
  refresh: () => void;
}

/** A room as it was when its review began. No later change of its hosts slips in unseen. */
export function useReview(id: string): Review {
  const { query, confirm } = useShownFacts(() => loadRoom(id));
  const reset = async (shown: Room, headers: KeyHeader): Promise<void> => {
    try {
      await resetRoom(shown, headers);
    } catch (error) {
      if (problemOf(error)?.code === 'revision_mismatch') await confirm();
      throw error;
    }
    notifyDone(t.wasReset);
  };
  const refresh = (): void => void Promise.allSettled([confirm(), refreshRooms()]);
  return { query, reset, refresh };
}
