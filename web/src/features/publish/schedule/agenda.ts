import type { ScheduleEntry } from '@/api/types';
import { formatDay } from '@/lib/format';

/** What starts or ends at one instant: a release, or all of a joint one. */
export interface Occasion {
  key: string;
  entries: [ScheduleEntry, ...ScheduleEntry[]];
}

/** In the order given. */
export function occasionsOf(entries: ScheduleEntry[]): Occasion[] {
  const occasions = new Map<string, Occasion>();
  for (const entry of entries) {
    const key = `${entry.at} ${entry.event} ${entry.release.group ?? entry.release.id}`;
    const known = occasions.get(key);
    if (known) known.entries.push(entry);
    else occasions.set(key, { key, entries: [entry] });
  }
  return [...occasions.values()];
}

export function byDay(occasions: Occasion[]): [day: string, occasions: Occasion[]][] {
  const days = new Map<string, Occasion[]>();
  for (const occasion of occasions) {
    const day = formatDay(occasion.entries[0].at);
    days.set(day, [...(days.get(day) ?? []), occasion]);
  }
  return [...days];
}
