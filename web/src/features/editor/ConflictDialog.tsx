import { Button, Stack, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { loadRecentRevisions } from '@/api/revisions';
import type { Revision } from '@/api/types';
import { equal } from '@/lib/json';
import { overlaps } from '@/lib/pointer';
import { Byline } from '@/ui/ConflictList';
import { ConflictValues, type Side } from '@/ui/ConflictValues';
import { Dialog, DialogButtons } from '@/ui/Dialog';
import { useSides } from '@/ui/useResolvedValues';
import { ValueView } from '@/ui/ValueView';
import { fieldName, useWorkspace } from '@/ui/workspace';
import { resolve, type Clash } from './draft/draft';
import { useEditor } from './editorContext';
import { t } from './text';

interface Choice {
  clash: Clash;
  side: Side;
}

/** Far enough back to say who changed a field, for all but a very old draft. */
function useRecentRevisions(id: string, head: number): Revision[] {
  const query = useQuery({
    queryKey: ['recent revisions', id, head],
    queryFn: () => loadRecentRevisions(id),
    placeholderData: keepPreviousData,
  });
  return query.data ?? [];
}

export function ConflictDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { template, schema } = useWorkspace();
  const { draft, clashes, saver } = useEditor();
  const revisions = useRecentRevisions(template.id, draft.head.revision);
  const sides = useSides(clashes);
  const [made, setMade] = useState<Choice[]>([]);
  // A choice is void once the colleague's value changes again.
  const choices = made.filter(({ clash }) => clashes.some((now) => equal(now, clash)));

  const choose = (chosen: Clash[], side: Side): void => {
    const others = choices.filter(({ clash }) => !chosen.some(({ path }) => path === clash.path));
    setMade([...others, ...chosen.map((clash) => ({ clash, side }))]);
  };
  const apply = (): void => {
    saver.update((draft) =>
      choices.reduce((next, { clash, side }) => resolve(next, clash, side), draft),
    );
    void saver.saveNow();
    onClose();
  };
  const row = (clash: Clash): ReactNode => {
    const cause = revisions.find(({ changes }) =>
      changes.some(({ path }) => overlaps(path, clash.path)),
    );
    const view = (side: keyof typeof sides): ReactNode => (
      <ValueView
        large
        value={clash[side]}
        resolved={sides[side](clash.path, clash[side])}
        source={template}
      />
    );
    return (
      <ConflictValues
        key={clash.path}
        name={fieldName(schema, clash.path)}
        byline={<Byline author={cause?.author} revision={cause?.revision} at={cause?.at} />}
        values={{ base: view('base'), theirs: view('theirs'), yours: view('yours') }}
        choice={{
          side: choices.find((choice) => choice.clash.path === clash.path)?.side,
          choose: (side) => choose([clash], side),
        }}
      />
    );
  };

  return (
    <Dialog size={680} title={t.conflictTitle} onClose={onClose}>
      <Stack gap="lg">
        <Text size="sm" c="dimmed" mt={-4}>
          {t.conflictHint}
        </Text>
        {clashes.map(row)}
        <DialogButtons>
          <Button variant="default" onClick={() => choose(clashes, 'theirs')}>
            {t.allTheirs}
          </Button>
          <Button variant="default" onClick={() => choose(clashes, 'yours')}>
            {t.allYours}
          </Button>
          <Button ml="auto" disabled={choices.length === 0} onClick={apply}>
            {t.apply}
          </Button>
        </DialogButtons>
      </Stack>
    </Dialog>
  );
}
