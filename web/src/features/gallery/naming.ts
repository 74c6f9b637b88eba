import { problemOf } from '@/api/problem';
import { t } from './text';

export function nameAndSlug(field: (name: string) => string): { name: string; slug?: string } {
  return { name: field('name'), slug: field('slug') || undefined };
}

export function describeNaming(error: unknown): string | undefined {
  const code = problemOf(error)?.code;
  // Templates may share a name, so a name that is taken is the slug.
  if (code === 'name_taken') return t.slugTaken;
  return code === 'idempotency_mismatch' ? t.createdAlready : undefined;
}
