import { useDocumentVisibility } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { API_ROOT, queryClient, SESSION_KEY } from '@/api/client';
import { refreshTemplate, type Topic } from '@/api/templates';
import type { Person } from '@/api/types';

const RECONNECT_DELAY_MS = 2000;
const REFRESH_GAP_MS = 200;

/** What each event puts out of date. */
const STALE_AFTER: Record<string, Topic[]> = {
  // Anything may have happened while there was no stream.
  open: ['head', 'revisions', 'releases', 'uploads'],
  revision: ['head', 'revisions'],
  hold: ['head'],
  moved: ['head'],
  release: ['head', 'releases'],
  upload: ['uploads'],
};

function refreshSession(): void {
  void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

/** Loads what is stale, a round at a time, however fast the events come. */
function createRefresher(id: string): (topics: Topic[]) => Promise<void> {
  const stale = new Set<Topic>();
  let running = false;
  return async (topics) => {
    topics.forEach((topic) => stale.add(topic));
    if (running) return;
    running = true;
    while (stale.size > 0) {
      const round = [...stale];
      stale.clear();
      await refreshTemplate(id, ...round);
      await new Promise((resolve) => setTimeout(resolve, REFRESH_GAP_MS));
    }
    running = false;
  };
}

interface LiveUpdates {
  people: Person[];
  interrupted: boolean;
  /** How many times the stream has connected. */
  connections: number;
}

/** Follows a template's events, keeping its queries current. */
export function useLiveUpdates(id: string): LiveUpdates {
  const [connections, setConnections] = useState(0);
  const [people, setPeople] = useState<Person[]>([]);
  const [interrupted, setInterrupted] = useState(false);
  // A browser opens only six connections to a server, so hidden tabs give theirs up.
  const visible = useDocumentVisibility() === 'visible';

  useEffect(() => {
    if (!visible) return;
    const refresh = createRefresher(id);
    let stream: EventSource;
    let reconnection: number | undefined;

    const connect = (): void => {
      stream = new EventSource(`${API_ROOT}/templates/${id}/events`);
      for (const [event, topics] of Object.entries(STALE_AFTER)) {
        stream.addEventListener(event, () => void refresh(topics));
      }
      stream.addEventListener('presence', ({ data }: MessageEvent<string>) => {
        setPeople((JSON.parse(data) as { people: Person[] }).people);
      });
      // The first list of people shows that the server has put this stream on it.
      stream.addEventListener('presence', () => setConnections((count) => count + 1), {
        once: true,
      });
      stream.onopen = () => {
        setInterrupted(false);
        // A new grant may be what let it in.
        if (reconnection !== undefined) refreshSession();
      };
      // The browser would give up for good after an error status, such as a proxy's 502.
      stream.onerror = () => {
        stream.close();
        setInterrupted(true);
        setPeople([]);
        refreshSession();
        void refresh(['head']);
        reconnection = window.setTimeout(connect, RECONNECT_DELAY_MS);
      };
    };

    connect();
    return () => {
      clearTimeout(reconnection);
      stream.close();
    };
  }, [id, visible]);

  return { people, interrupted, connections };
}
