import { useMemo, useState } from 'react';
import type { JsonObject } from '@/lib/json';
import { place, type Placed } from '@/lib/pointer';
import { isAllowed, pointersOf } from './allowance';

export interface Trial {
  /** What a room has set, as part of a config. */
  overrides: JsonObject;
  /** The theme with those laid over it. */
  config: JsonObject;
  set: (changes: Placed[]) => void;
  clear: () => void;
}

/** A room's overrides, which live in this page alone and never reach the draft. */
export function useTrial(theme: JsonObject): Trial {
  const [made, setMade] = useState<ReadonlyMap<string, unknown>>(new Map());
  const applied = useMemo(() => {
    const pointers = pointersOf(theme.customizable);
    const values = [...made]
      .filter(([path, value]) => value !== undefined && isAllowed(pointers, path))
      .map(([path, value]) => ({ path, value }));
    return { overrides: place({}, values), config: place(theme, values) };
  }, [theme, made]);
  return {
    ...applied,
    set: (changes) =>
      setMade((old) => new Map([...old, ...changes.map((it) => [it.path, it.value] as const)])),
    clear: () => setMade(new Map()),
  };
}
