import { Badge, Group, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useConfigAt } from '@/api/templates';
import { Stage } from '../Pane';
import { Loaded } from '../states';
import { useWorkspace } from '../workspace';
import type { Mode } from './look';
import { Palette } from './Palette';
import { ModeSwitch, Phone } from './Phone';

interface Side {
  label: string;
  revision: number;
}

function RevisionPreview({ label, revision, mode }: Side & { mode: Mode }): ReactNode {
  const { id, schema } = useWorkspace().template;
  return (
    <Stack
      component="section"
      aria-label={label}
      flex={1}
      miw={0}
      maw={400}
      align="center"
      gap="xs"
    >
      <Badge size="lg" variant="default" title={label}>
        {label}
      </Badge>
      <Loaded query={useConfigAt(id, revision)}>
        {(config) =>
          schema === 'chat-room' ? (
            <Phone config={config} mode={mode} source={{ id, assets_revision: revision }} />
          ) : (
            <Palette config={config} />
          )
        }
      </Loaded>
    </Stack>
  );
}

/** Two revisions of the open template side by side, or one if nothing came before it. */
export function Comparison({ before, after }: { before?: Side; after: Side }): ReactNode {
  const { template } = useWorkspace();
  const [mode, setMode] = useState<Mode>('light');
  return (
    <Stage className="stage" align="center">
      <Group flex={1} w="100%" align="stretch" justify="center" wrap="nowrap">
        {before && <RevisionPreview {...before} mode={mode} />}
        <RevisionPreview {...after} mode={mode} />
      </Group>
      {template.schema === 'chat-room' && <ModeSwitch value={mode} onChange={setMode} />}
    </Stage>
  );
}
