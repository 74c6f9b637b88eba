import { NativeSelect } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { DEFAULT_COLLECTION, useCollections } from '@/api/collections';
import { useRights } from '@/api/rights';
import { useSession } from '@/api/session';
import { defineText } from '@/lib/language';
import { common } from './text';

const t = defineText({
  hint: [
    'Everybody with rights in it will see the template.',
    '在该集合中有权限的人都能看到此模板。',
  ],
  reviewedHint: [
    'Everybody with rights in it will see the template, and its releases need an approval.',
    '在该集合中有权限的人都能看到此模板，其发布需要审批。',
  ],
});

/** Where a new template goes: one of the collections in which the caller may edit. */
export function CollectionInput({ suggested }: { suggested?: string }): ReactNode {
  const { hasIn } = useRights();
  const mayEdit = (name: string): boolean => hasIn(name, 'editor');
  const collections = useCollections().data ?? [];
  // These need no list, so the form is right before that has loaded.
  const known = [suggested || [], DEFAULT_COLLECTION, Object.keys(useSession().data?.grants ?? {})];
  const [chosen, setChosen] = useState(known.flat().find(mayEdit) ?? DEFAULT_COLLECTION);
  // A choice that is gone stays, for the server to refuse: no other takes its place unseen.
  const choices = [...new Set([...collections.map(({ name }) => name).filter(mayEdit), chosen])];
  if (choices.every((name) => name === DEFAULT_COLLECTION)) return null;
  const isReviewed = collections.some((each) => each.name === chosen && each.require_review);
  return (
    <NativeSelect
      name="collection"
      label={common.collection}
      description={isReviewed ? t.reviewedHint : t.hint}
      data={choices}
      value={chosen}
      onChange={(event) => setChosen(event.target.value)}
    />
  );
}
