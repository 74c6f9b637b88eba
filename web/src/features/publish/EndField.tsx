import { Anchor, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatForInput } from '@/lib/format';
import { TimeInput } from '@/ui/TimeInput';
import { t } from './text';
import type { Proposal } from './usePublish';

interface EndFieldProps {
  proposal: Proposal;
  error: ReactNode;
  onChange: (end: string | undefined) => void;
}

/** Until it is touched, it shows the end that would be kept, if every template has the same. */
export function EndField({ proposal, error, onChange }: EndFieldProps): ReactNode {
  const {
    items,
    keptEnds,
    typed: { end },
  } = proposal;
  const [first] = keptEnds;
  const isShared = keptEnds.length === items.length && keptEnds.every((each) => each === first);
  const keeps = !!first && end === undefined;
  const removes = !!first && end === '';
  const keptHint = isShared ? t.endKept : t.endsKept;
  return (
    <Stack gap={4}>
      <TimeInput
        label={t.end}
        description={keeps ? keptHint : removes ? t.endRemoved : t.endHint}
        inputWrapperOrder={['label', 'input', 'error', 'description']}
        value={end ?? (first && isShared ? formatForInput(first) : '')}
        error={error}
        onChange={(event) => onChange(event.target.value)}
      />
      {(first ?? end) && (
        <Anchor
          component="button"
          type="button"
          size="xs"
          mr="auto"
          onClick={() => onChange(removes ? undefined : '')}
        >
          {removes ? t.keepEnd : t.noEnd}
        </Anchor>
      )}
    </Stack>
  );
}
