import { Box, SimpleGrid } from '@mantine/core';
import { IconBraces } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { colorsIn } from '@/lib/color';
import type { JsonObject } from '@/lib/json';
import { Empty } from '../states';
import { common } from '../text';

const MAX_COLORS = 36;

/** Stands in for the chat room when a template has another schema. It fills its parent. */
export function Palette({ config }: { config: JsonObject }): ReactNode {
  const colors = colorsIn(config).slice(0, MAX_COLORS);
  if (colors.length === 0) return <Empty icon={IconBraces} color="gray" title={common.noPalette} />;
  const columns = Math.ceil(Math.sqrt(colors.length));
  return (
    <SimpleGrid
      role="img"
      aria-label={common.palette}
      cols={columns}
      spacing={6}
      p="sm"
      w="100%"
      h="100%"
      mah={360}
    >
      {colors.map((color) => (
        <Box key={color} title={color} bg={color} bdrs="md" bd="1px solid #8884" />
      ))}
    </SimpleGrid>
  );
}
