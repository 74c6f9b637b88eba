/** Reading what is live and scheduled, for up to hundreds of templates. */
import { loadSchedules } from '@/api/releases';
import type { TemplateSummary } from '@/api/types';
import type { Timeline } from './outlook';

export async function loadTimeline(template: TemplateSummary): Promise<Timeline> {
  const { id, live_revision, ends_at, scheduled_at } = template;
  return { live_revision, ends_at, schedules: scheduled_at ? await loadSchedules(id) : [] };
}
