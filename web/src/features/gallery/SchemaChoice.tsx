import { NativeSelect, Textarea } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, loadPages } from '@/api/client';
import { faultText, readConfig } from '@/ui/configText';
import { t } from './text';
import type { BlankStart } from './useBlankStart';

const MAX_PAGES = 10;

/** With `refused`, it asks for values even if the schema seemed to require none. */
export function SchemaChoice({
  start,
  refused,
}: {
  start: BlankStart;
  refused: boolean;
}): ReactNode {
  const schemas = useQuery({
    queryKey: ['schemas'],
    queryFn: () =>
      loadPages(MAX_PAGES, (cursor) => api.GET('/schemas', { params: { query: { cursor } } })),
  });
  const names = new Set(['chat-room', 'any', ...(schemas.data?.map(({ name }) => name) ?? [])]);
  const [isTyping, setIsTyping] = useState(false);
  const { fault } = readConfig(start.text);
  return (
    <>
      <NativeSelect
        label={t.schema}
        description={t.schemaHint}
        data={[...names]}
        value={start.name}
        onChange={(event) => start.setName(event.target.value)}
      />
      {(start.text !== '{}' || refused || isTyping) && (
        <Textarea
          autosize
          maxRows={12}
          spellCheck={false}
          styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
          label={t.firstValues}
          description={t.firstValuesHint}
          value={start.text}
          error={fault && faultText[fault.kind]}
          onFocus={() => setIsTyping(true)}
          onChange={(event) => start.setText(event.target.value)}
        />
      )}
    </>
  );
}
