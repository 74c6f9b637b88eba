import { Badge, Group, Stack } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { linkingSchema, useShades } from '@/api/resolve';
import { isChatRoom, useConfigAt } from '@/api/templates';
import type { Mode } from '@/lib/links';
import { Stage } from '../Pane';
import { Loaded } from '../states';
import { useWorkspace } from '../workspace';
import { Palette } from './Palette';
import { ModeSwitch, Phone } from './Phone';

interface Side {
  label: string;
  revision: number;
}

function RevisionPreview({ label, revision, mode }: Side & { mode: Mode }): ReactNode {
  const { template } = useWorkspace();
  const query = useConfigAt(template.id, revision);
  const resolution = useShades(linkingSchema(template), query.data);
  const source = { id: template.id, assets_revision: revision };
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
      <Loaded query={query}>
        {(config) =>
          isChatRoom(template) ? (
            <Phone config={config} mode={mode} source={source} {...resolution} />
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
      {isChatRoom(template) && <ModeSwitch value={mode} onChange={setMode} />}
    </Stage>
  );
}
