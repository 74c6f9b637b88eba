/** A template's name and slug, in the forms that make or rename one. */
import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import type { NewTemplate } from '@/api/types';
import { defineText } from '@/lib/language';
import { slugTyping } from './slugTyping';

const t = defineText({
  slug: ['Slug', '别名'],
  slugHint: [
    'Optional. Apps can fetch the theme by it. Use a–z, 0–9 and “-”. It can never be changed.',
    '可选。应用可通过它获取主题。只能使用 a–z、0–9 和“-”，设置后不可更改。',
  ],
  slugIsFixed: ['It can never be changed.', '设置后不可更改。'],
  slugTaken: [
    'Another template has that slug, perhaps in the trash.',
    '此别名已被其他模板使用（可能在回收站中）。',
  ],
  createdAlready: [
    'Your earlier try did make a template, as you had entered it then. Cancel to find it in the gallery, or press Create to make a second.',
    '上一次尝试已按当时填写的内容创建了模板。点击“取消”可在模板列表中找到它；再次点击“创建”则会另建一个。',
  ],
});

/** A form's `slug`. One that the template has already is shown, and not sent. */
export function SlugInput({ given }: { given?: string | null }): ReactNode {
  if (given) return <TextInput readOnly label={t.slug} description={t.slugIsFixed} value={given} />;
  return (
    <TextInput
      name="slug"
      label={t.slug}
      description={t.slugHint}
      maxLength={100}
      {...slugTyping}
    />
  );
}

export function nameAndSlug(field: (name: string) => string): { name: string; slug?: string } {
  return { name: field('name'), slug: field('slug') || undefined };
}

/** For a form that also has a `CollectionInput`. */
export function nameAndPlace(
  field: (name: string) => string,
): Pick<NewTemplate, 'name' | 'slug' | 'collection'> {
  return { ...nameAndSlug(field), collection: field('collection') || undefined };
}

export function describeNaming(error: unknown): string | undefined {
  const code = problemOf(error)?.code;
  // Templates may share a name, so a name that is taken is the slug.
  if (code === 'name_taken') return t.slugTaken;
  return code === 'idempotency_mismatch' ? t.createdAlready : undefined;
}
