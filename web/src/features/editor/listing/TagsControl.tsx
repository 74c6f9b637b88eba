import { TagsInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { equal } from '@/lib/json';
import { inputProps, textOf, type ControlProps } from '../controls/control';
import { t } from '../text';

const SEPARATORS = [',', '，'];
const NOTHING_TYPED = { text: '', tags: [] as string[] };

/** The tags in `text` that are not among `entered`, in either case. */
function newTags(text: string, entered: string[]): string[] {
  const known = new Set(['', ...entered.map((tag) => tag.toLowerCase())]);
  const typed = text.split(new RegExp(SEPARATORS.join('|'))).map((tag) => tag.trim());
  return [...new Set(typed)].filter((tag) => !known.has(tag.toLowerCase()));
}

/**
 * A tag is part of the value from its first letter, so it is saved whether or not it is entered.
 * There is no `maxTags`, which drops the rest of a pasted list in silence. The server names the limit.
 */
export function TagsControl(props: ControlProps): ReactNode {
  const all = Array.isArray(props.value) ? props.value.map(textOf) : [];
  const [typed, setTyped] = useState(NOTHING_TYPED);
  const enteredCount = all.length - typed.tags.length;
  const entered = equal(all.slice(enteredCount), typed.tags) ? all.slice(0, enteredCount) : all;

  const change = (tags: string[], text: string): void => {
    const added = newTags(text, tags);
    setTyped({ text, tags: added });
    props.onChange(tags.length + added.length > 0 ? [...tags, ...added] : undefined);
  };
  const enterOrRemove = (tags: string[]): void => {
    const kept = tags.filter((tag) => entered.includes(tag));
    const added = newTags(tags.filter((tag) => !kept.includes(tag)).join(), kept);
    change([...kept, ...added], kept.length < entered.length ? typed.text : '');
  };
  return (
    <TagsInput
      {...inputProps(props)}
      placeholder={t.addTag}
      splitChars={SEPARATORS}
      value={entered}
      searchValue={typed.text}
      onInput={({ currentTarget }) => change(entered, currentTarget.value)}
      onSearchChange={(text) => text === '' && setTyped(NOTHING_TYPED)}
      onChange={enterOrRemove}
    />
  );
}
