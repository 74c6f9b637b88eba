import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from './text';

/** A form's `slug`. One that the template has already is shown, and not sent. */
export function SlugInput({ given }: { given?: string | null }): ReactNode {
  if (given) return <TextInput readOnly label={t.slug} description={t.slugIsFixed} value={given} />;
  return (
    <TextInput
      name="slug"
      label={t.slug}
      description={t.slugHint}
      pattern="[a-z0-9\-]+"
      maxLength={100}
      autoComplete="off"
      autoCapitalize="none"
      spellCheck={false}
    />
  );
}
