/** What a release would do to a template. The server has the same rules, and the last word. */
import type { Release, TemplateSummary } from '@/api/types';

type Due = Pick<Release, 'revision' | 'publish_at' | 'ends_at'>;

export interface Timeline<Schedule extends Due = Release> extends Pick<
  TemplateSummary,
  'live_revision' | 'ends_at'
> {
  /** In the order in which they go live. */
  schedules: Schedule[];
}

export interface Outlook<Schedule extends Due = Release> {
  /** The revision that is live just before it. */
  replaces: number | null;
  /** The end of that release if it is still to come, which is kept unless another is given. */
  keptEnd?: string;
  /** Its end if it has come by then, so that the theme is brought back. */
  pastEnd?: string;
  /** Later schedules of older revisions. */
  undoneBy: Schedule[];
}

/** The end of the release that it replaces, be that past or to come. */
export function endBefore({ keptEnd, pastEnd }: Outlook): string | undefined {
  return keptEnd ?? pastEnd;
}

/** With no `start`, it goes live `now`. */
export function outlookOf<Schedule extends Due>(
  { live_revision, ends_at, schedules }: Timeline<Schedule>,
  revision: number,
  start: string | null | undefined,
  now: number,
): Outlook<Schedule> {
  // What the server still calls scheduled comes after its own "now", whatever this clock says.
  const isBefore = ({ publish_at }: Due): boolean =>
    !!start && Date.parse(publish_at) <= Date.parse(start);
  const replaced = schedules.findLast(isBefore) ?? { revision: live_revision, ends_at };
  const end = replaced.ends_at ?? undefined;
  const isAhead = !!end && Date.parse(end) > (start ? Date.parse(start) : now);
  return {
    replaces: replaced.revision,
    ...(isAhead ? { keptEnd: end } : { pastEnd: end }),
    undoneBy: schedules.filter((each) => !isBefore(each) && each.revision < revision),
  };
}
