import { problemOf } from '@/api/problem';
import { t } from './text';

export function nameAndSlug(field: (name: string) => string): { name: string; slug?: string } {
  return { name: field('name'), slug: field('slug') || undefined };
}

/** Templates may share a name, so a name that is taken is the slug. */
export function describeSlugTaken(error: unknown): string | undefined {
  return problemOf(error)?.code === 'name_taken' ? t.slugTaken : undefined;
}
