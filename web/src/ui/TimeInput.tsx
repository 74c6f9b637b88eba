import { TextInput, type TextInputProps } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { defineText } from '@/lib/language';

const t = defineText({
  inZone: [
    (label: string, zone: string) => `${label} (${zone})`,
    (label, zone) => `${label}（${zone}）`,
  ],
});

type TimeInputProps = TextInputProps & Pick<ComponentProps<'input'>, 'ref'> & { label: string };

/** A date and a time in the browser's zone, which its label names. */
export function TimeInput({ label, ...rest }: TimeInputProps): ReactNode {
  return (
    <TextInput
      type="datetime-local"
      // Without it, the year takes six digits before the cursor moves on.
      max="9999-12-31T23:59"
      // Seconds are taken and shown if a time has them, and nobody has to type them.
      step="any"
      label={t.inZone(label, Intl.DateTimeFormat().resolvedOptions().timeZone)}
      {...rest}
    />
  );
}
