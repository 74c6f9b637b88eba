import { Group, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { linkingSchema, useShades } from '@/api/resolve';
import { sourceOf, useAssets, type AssetSource } from '@/api/templates';
import { isFieldPath } from '@/api/variants';
import type { JsonObject } from '@/lib/json';
import { getAt } from '@/lib/pointer';
import { NO_SHADES, withShades } from '@/lib/shades';
import { ASSET_PREFIX } from '@/lib/values';
import { pathName } from './inheritance';
import { LoadMore } from './states';
import { useFirstItems } from './useFirstItems';
import { ValueView } from './ValueView';
import { useWorkspace } from './workspace';

const ROWS_AT_A_TIME = 30;

/** Some state of a template that has the open one's schema. */
export interface Version {
  label: string;
  /** Absent while it cannot be read. */
  config: JsonObject | undefined;
  source: AssetSource;
}

function FileIn({ source, path }: { source: AssetSource; path: string }): ReactNode {
  const assets = useAssets(sourceOf(source, path)).data;
  const isThere = assets?.some((asset) => asset.path === path);
  return assets && <ValueView source={source} value={isThere ? ASSET_PREFIX + path : undefined} />;
}

function useValuesOf({ config, source }: Version): (path: string) => ReactNode {
  const { shades = NO_SHADES } = useShades(linkingSchema(useWorkspace().template), config);
  return (path) => {
    if (!isFieldPath(path)) return <FileIn source={source} path={path} />;
    const value = getAt(config, path);
    const resolved = withShades(shades, path, value);
    return config && <ValueView source={source} value={value} resolved={resolved} />;
  };
}

interface ValuePairsProps {
  /** Of fields and files. */
  paths: string[];
  left: Version;
  right: Version;
  action?: (path: string) => ReactNode;
}

/** What two templates have at the same paths, side by side. */
export function ValuePairs({ paths, left, right, action }: ValuePairsProps): ReactNode {
  const { schema } = useWorkspace();
  const sides = [useValuesOf(left), useValuesOf(right)];
  const rows = useFirstItems(paths, ROWS_AT_A_TIME);
  return (
    <Stack gap="xs">
      <SimpleGrid cols={2} fz="xs" c="dimmed">
        <span>{left.label}</span>
        <span>{right.label}</span>
      </SimpleGrid>
      {rows.shown.map((path) => (
        <div key={path} role="group" aria-label={pathName(schema, path)}>
          <Group justify="space-between" wrap="nowrap" mb={3}>
            <Text size="sm" fw={550} miw={0}>
              {pathName(schema, path)}
            </Text>
            {action?.(path)}
          </Group>
          <SimpleGrid cols={2} style={{ alignItems: 'center' }}>
            {sides.map((valueAt, side) => (
              <div key={side}>{valueAt(path)}</div>
            ))}
          </SimpleGrid>
        </div>
      ))}
      <LoadMore query={rows} />
    </Stack>
  );
}
