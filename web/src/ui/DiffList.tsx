import { Button, Group, Stack, Text } from '@mantine/core';
import { IconArrowRight } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { isChatRoom, useDiff } from '@/api/templates';
import type { Asset, Diff } from '@/api/types';
import { itemChanges } from '@/lib/listChanges';
import { leafChanges, type Change } from '@/lib/pointer';
import { ASSET_PREFIX } from '@/lib/values';
import { Loaded } from './states';
import { common } from './text';
import { useValuesAt } from './useResolvedValues';
import { ValueView } from './ValueView';
import { fieldName, useWorkspace } from './workspace';

/** A file's row asks for its pictures, so the page opens with few. */
const [FIRST_ROWS, MORE_ROWS] = [30, 200];

type Row = Change & { label?: string };

/** Every difference as a pair of values. One without a label is a field's. */
function rowsOf({ changes, files, renamed }: Diff, hasSets: boolean): Row[] {
  const reference = (asset?: Asset | null): unknown =>
    asset ? ASSET_PREFIX + asset.path : undefined;
  return [
    ...(renamed ? [{ ...renamed, path: '', label: common.name }] : []),
    ...changes.flatMap(leafChanges).flatMap((each) => (hasSets ? itemChanges(each) : each)),
    ...files.map(({ path, before, after }) => ({
      path: '',
      label: `${common.files} › ${path}`,
      before: reference(before),
      after: reference(after),
    })),
  ];
}

interface DiffListProps {
  from: number;
  to: number;
  /** For a restore, which leaves the name as it is. */
  withoutName?: boolean;
}

/** What differs between two revisions of the open template. */
export function DiffList({ from, to, withoutName }: DiffListProps): ReactNode {
  const { template, schema } = useWorkspace();
  const { id } = template;
  const query = useDiff(id, from, to);
  const [limit, setLimit] = useState(FIRST_ROWS);
  const changes = query.data?.changes ?? [];
  const resolveBefore = useValuesAt(
    from,
    changes.map(({ before }) => before),
  );
  const resolveAfter = useValuesAt(
    to,
    changes.map(({ after }) => after),
  );
  return (
    <Loaded query={query}>
      {(diff) => {
        const shown = withoutName ? { ...diff, renamed: undefined } : diff;
        const rows = rowsOf(shown, isChatRoom(template));
        return (
          <Stack gap="sm">
            {rows.slice(0, limit).map(({ path, label, before, after }, index) => (
              <div key={index}>
                <Text size="sm" fw={550} mb={3}>
                  {label ?? fieldName(schema, path)}
                </Text>
                <Group gap={8}>
                  <ValueView
                    value={before}
                    resolved={resolveBefore(path, before)}
                    source={{ id, assets_revision: from }}
                  />
                  <IconArrowRight size={14} opacity={0.6} />
                  <ValueView
                    value={after}
                    resolved={resolveAfter(path, after)}
                    source={{ id, assets_revision: to }}
                  />
                </Group>
              </div>
            ))}
            <Text size="sm" c="dimmed" hidden={rows.length > 0 && rows.length <= limit}>
              {rows.length === 0 ? common.noChanges : common.andMore(rows.length - limit)}
            </Text>
            {rows.length > limit && (
              <Button
                size="xs"
                variant="default"
                mr="auto"
                onClick={() => setLimit(limit + MORE_ROWS)}
              >
                {common.loadMore}
              </Button>
            )}
          </Stack>
        );
      }}
    </Loaded>
  );
}
