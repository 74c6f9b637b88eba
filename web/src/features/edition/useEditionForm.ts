import { useState } from 'react';
import { api } from '@/api/client';
import { problemOf } from '@/api/problem';
import type { KeyHeader } from '@/api/useOnce';
import { ShownInForm } from '@/ui/FormDialog';
import { isOutdated, loadSale, refreshSale, type Sale } from './queries';
import {
  asTyped,
  carriedOver,
  readTyped,
  wouldUndo,
  type Term,
  type Terms,
  type Typed,
} from './terms';
import { t } from './text';

type Faults = Partial<Record<Term, string>>;

/** What somebody else did while the form was open. Null is no edition. */
export interface Meanwhile {
  before: Terms | null;
  after: Terms | null;
  /** It changed what was typed over, too. */
  clashes: boolean;
}

interface EditionForm {
  /** What a save replaces. */
  base: Sale | null;
  typed: Typed;
  faults: Faults;
  meanwhile: Meanwhile | undefined;
  type: (term: Term, text: string) => void;
  save: (headers: KeyHeader) => Promise<void>;
}

/** Which field the server refused, and why. */
function faultsIn(error: unknown): Faults | undefined {
  const { rule, limit } = problemOf(error)?.errors?.[0] ?? {};
  if (rule === 'minimum') return { stock: t.notAStock };
  if (rule === 'maximum') return { stock: t.overLimit(Number(limit)) };
  if (rule === 'claimed') return { stock: t.belowClaimed(Number(limit)) };
  if (rule === 'after_opens_at') return { closes_at: t.closesFirst };
}

/** It keeps to the edition that it was opened on, until a refused save has shown a newer one. */
export function useEditionForm(id: string, opened: Sale | null): EditionForm {
  const [base, setBase] = useState(opened);
  const [typed, setTyped] = useState(asTyped(opened));
  const [faults, setFaults] = useState<Faults>();
  const [meanwhile, setMeanwhile] = useState<Meanwhile>();

  const refuse = (found: Faults): never => {
    setFaults(found);
    throw new ShownInForm();
  };
  const moveTo = (now: Sale | null): never => {
    setMeanwhile({ before: base, after: now, clashes: wouldUndo(typed, base, now) });
    setBase(now);
    if (now) setTyped((latest) => carriedOver(latest, base, now));
    throw new ShownInForm();
  };
  const save = async (key: KeyHeader): Promise<void> => {
    const body = readTyped(typed, base);
    setFaults(undefined);
    setMeanwhile(undefined);
    if (!Number.isSafeInteger(body.stock)) refuse({ stock: t.notAStock });
    const headers = { ...key, 'If-Match': base?.etag };
    try {
      await api.PUT('/templates/{id}/edition', { params: { path: { id } }, body, headers });
    } catch (error) {
      const found = faultsIn(error);
      if (found) refuse(found);
      if (isOutdated(error)) moveTo(await loadSale(id));
      throw error;
    }
    await refreshSale(id);
  };
  const type = (term: Term, text: string): void => {
    setTyped({ ...typed, [term]: text });
    setFaults(undefined);
  };
  return { base, typed, faults: faults ?? {}, meanwhile, type, save };
}
