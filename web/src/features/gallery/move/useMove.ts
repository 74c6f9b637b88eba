/** Moving templates to another collection. Each is moved by itself, from where it was shown to be. */
import { notifications } from '@mantine/notifications';
import { useEffect, useRef, useState } from 'react';
import { api } from '@/api/client';
import { loadCollections, refreshCollections } from '@/api/collections';
import { isPassing, unlessGone } from '@/api/problem';
import { useRights } from '@/api/rights';
import { loadTemplate, refreshGallery, refreshTemplate } from '@/api/templates';
import { mapInTurns } from '@/lib/inTurns';
import { ShownInForm } from '@/ui/FormDialog';
import { notifyDone } from '@/ui/states';
import { useShownFacts } from '@/ui/useShownFacts';
import { planMove, type Movable, type Plan, type Reviews } from './plan';
import { t } from './text';

export interface Refusal {
  template: Movable;
  error: unknown;
}

export interface Move {
  /** Absent until all has been read, or if that failed. */
  loaded: { data: Plan | undefined; error: unknown; refetch: () => Promise<unknown> };
  choose: (target: string) => void;
  /** How many this dialog has moved so far. */
  moved: number;
  refusals: Refusal[];
  /** Fails unless every one was moved. */
  run: (plan: Plan) => Promise<void>;
}

async function loadMovables(ids: string[]): Promise<Movable[]> {
  const templates = await mapInTurns(ids, (id) => loadTemplate(id).catch(unlessGone));
  return templates
    .filter((template) => template !== undefined)
    .map(({ id, name, collection, parent, variants }) => ({
      id,
      name,
      collection,
      hasKin: !!parent || variants > 0,
    }));
}

async function loadReviews(): Promise<Reviews> {
  return (await loadCollections()).map(({ name, require_review }) => [name, require_review]);
}

async function moveOne({ id, collection: from }: Movable, collection: string): Promise<void> {
  try {
    const body = { collection, from };
    await api.PUT('/templates/{id}/collection', { params: { path: { id } }, body });
  } catch (error) {
    // An earlier try whose answer was lost, or a colleague, may have put it there.
    const now = await loadTemplate(id).catch(() => undefined);
    if (now?.collection !== collection) throw error;
  }
}

/** `onMoved` hears of those that have arrived, also if others have not. */
export function useMove(ids: string[], onMoved?: (ids: string[]) => void): Move {
  const rights = useRights();
  const templates = useShownFacts(() => loadMovables(ids)).query;
  const { query: reviews, confirm } = useShownFacts(loadReviews);
  const [target, choose] = useState('');
  const [moved, setMoved] = useState<ReadonlySet<string>>(new Set());
  const [refusals, setRefusals] = useState<Refusal[]>([]);
  const isOpen = useRef(true);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);

  const run = async ({ templates: shown, target, moving }: Plan): Promise<void> => {
    setRefusals([]);
    await confirm();
    const refused: Refusal[] = [];
    const arrived: string[] = [];
    try {
      for (const template of moving) {
        if (!isOpen.current) throw new Error('The dialog was closed before it had finished.');
        try {
          await moveOne(template, target);
          arrived.push(template.id);
          setMoved((earlier) => new Set(earlier).add(template.id));
        } catch (error) {
          if (isPassing(error)) throw error;
          refused.push({ template, error });
        }
      }
      if (refused.length > 0) throw new ShownInForm();
      notifyDone(t.done(arrived.length, target));
    } catch (error) {
      if (isOpen.current) await templates.refetch();
      // Not `else`: it may have been closed during that.
      if (!isOpen.current) {
        const message = t.stopped(arrived.length, moving.length, target);
        notifications.show({ message, color: 'orange', autoClose: false });
      }
      setRefusals(refused);
      throw error;
    } finally {
      const wereThere = shown.filter(({ collection }) => collection === target);
      onMoved?.([...arrived, ...wereThere.map(({ id }) => id)]);
      void refreshGallery();
      void refreshCollections();
      for (const { id } of moving) void refreshTemplate(id, 'head');
    }
  };

  const loaded = {
    data: templates.data && reviews.data && planMove(templates.data, reviews.data, target, rights),
    error: templates.error ?? reviews.error,
    refetch: () => Promise.all([templates.refetch(), reviews.refetch()]),
  };
  return { loaded, choose, moved: moved.size, refusals, run };
}
