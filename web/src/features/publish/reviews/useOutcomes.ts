import { useEffect, useState } from 'react';
import { useSession } from '@/api/session';
import type { WaitingRequest } from '@/api/types';
import { readStored, watchStored, writeStored } from '@/lib/storage';
import { useFirstRequests } from './queries';

interface Outcomes {
  /** Newest first. */
  unread: WaitingRequest[];
  markRead: (request: WaitingRequest) => void;
}

/** The caller's requests that were rejected or expired, until they have read of it in this browser. */
export function useOutcomes(): Outcomes {
  const key = `read outcomes:${useSession().data?.id}`;
  const all = useFirstRequests('outcomes', 'publisher')?.items ?? [];
  // Storage may be switched off, and a banner must still go away.
  const [written, setWritten] = useState<string | null>(null);
  useEffect(() => watchStored(key, setWritten), [key]);
  const read = `${written} ${readStored('localStorage', key)}`;
  const isRead = ({ release }: WaitingRequest): boolean => read.includes(release.id);
  return {
    unread: all.filter((request) => !isRead(request)),
    markRead: (request) => {
      // Only those that the server still lists, so that this does not grow.
      const ids = [request, ...all.filter(isRead)].map(({ release }) => release.id).join(' ');
      writeStored('localStorage', key, ids);
      setWritten(ids);
    },
  };
}
