import { Box, ColorSwatch, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AssetSource } from '@/api/templates';
import { hexesOf, hexOf } from '@/lib/color';
import { stringifyJson } from '@/lib/jsonText';
import { assetPathOf } from '@/lib/values';
import { AssetThumb } from './AssetMedia';
import { common } from './text';

const MAX_CHARACTERS = 400;

interface ValueViewProps {
  value: unknown;
  source: AssetSource;
  /** The same, with its linked colours resolved. */
  resolved?: unknown;
  /** As a tall picture above its text, where values are to be compared. */
  large?: boolean;
}

function pictureOf({ source, large, ...props }: ValueViewProps): ReactNode {
  const value = props.resolved ?? props.value;
  const [w, h] = large ? ['100%', 64] : [22, 22];
  const path = assetPathOf(value);
  if (path) return <AssetThumb source={source} path={path} size={large ? 64 : 32} />;
  const color = hexOf(value);
  if (color) return <ColorSwatch color={color} size={h} radius={5} w={w} h={h} flex="none" />;
  if (Array.isArray(value) && value.length > 1 && value.every(hexOf)) {
    return (
      <Box
        bg={`linear-gradient(90deg, ${hexesOf(value).join()})`}
        w={w}
        h={h}
        bdrs={5}
        flex="none"
      />
    );
  }
  return null;
}

/** Values that are to be compared are never cut short, since they may differ only at the end. */
function textOf({ value, resolved = value, large }: ValueViewProps): string {
  if (value === undefined) return common.notSet;
  if (typeof value === 'string' && hexOf(resolved)) return value;
  const areColors = Array.isArray(resolved) && resolved.length > 0 && resolved.every(hexOf);
  if (areColors && Array.isArray(value)) return value.join(' ');
  const text = assetPathOf(value) ?? stringifyJson(value);
  return !large && text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)}…` : text;
}

/** A config value as what it means: a swatch, a gradient, an image, or else its JSON. */
export function ValueView(props: ValueViewProps): ReactNode {
  const absent = props.value === undefined;
  return (
    <Group gap={6} wrap={props.large ? 'wrap' : 'nowrap'} miw={0}>
      {pictureOf(props)}
      <Text
        span
        size="xs"
        w={props.large ? '100%' : undefined}
        c={absent ? 'dimmed' : undefined}
        ff={absent ? undefined : 'monospace'}
        style={{ overflowWrap: 'anywhere' }}
      >
        {textOf(props)}
      </Text>
    </Group>
  );
}
