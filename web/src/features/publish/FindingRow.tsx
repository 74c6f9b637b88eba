import { Anchor, Box, Center, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import {
  IconCopy,
  IconEyeOff,
  IconFileOff,
  IconLetterCase,
  IconMoon,
  IconWeight,
  type Icon,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAssets } from '@/api/templates';
import type { Finding } from '@/api/types';
import { hexOf } from '@/lib/color';
import { formatBytes } from '@/lib/format';
import type { Schema } from '@/lib/schema';
import { fieldLink, fieldName } from '@/ui/workspace';
import { t } from './text';

/** The server's limit. A smaller file that it calls heavy is so for its pixels. */
const HEAVY_BYTES = 2 ** 20;

/** What was checked. */
export interface Subject {
  id: string;
  revision: number;
  schema: Schema;
}

interface FindingProps extends Subject {
  finding: Finding;
}

export function Row({ picture, children }: { picture: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      {picture}
      <Stack gap={0} miw={0} fz="sm" style={{ overflowWrap: 'anywhere' }}>
        {children}
      </Stack>
    </Group>
  );
}

function FieldLink({ id, schema, path }: Subject & { path: string }): ReactNode {
  return (
    <Anchor inherit fw={550} component={Link} to={fieldLink(id, path)}>
      {fieldName(schema, path)}
    </Anchor>
  );
}

function ContrastFinding({ finding, ...subject }: FindingProps): ReactNode {
  const { path, mode, ratio, foreground, background, behind } = finding;
  const needed = subject.schema.atPath(path).isIcon ? 3 : 4.5;
  const sample = (
    <Box flex="none" bdrs="md" bg={hexOf(behind)}>
      <Center
        w={34}
        h={34}
        bdrs="md"
        bd="1px solid #8884"
        bg={hexOf(background)}
        c={hexOf(foreground)}
      >
        <IconLetterCase size={20} />
      </Center>
    </Box>
  );
  return (
    <Row picture={sample}>
      <FieldLink
        {...subject}
        path={mode === 'dark' && !path.startsWith('/dark/') ? `/dark${path}` : path}
      />
      <Text size="xs" c="dimmed">
        {t.contrast((Math.floor((ratio ?? 0) * 10) / 10).toFixed(1), needed)}
        {behind && t.over(behind)}
      </Text>
    </Row>
  );
}

function Weight({ finding: { path, size }, id, revision }: FindingProps): ReactNode {
  const source = { id, assets_revision: revision };
  const { width, height } = useAssets(source).data?.find((asset) => asset.path === path) ?? {};
  if (size && size > HEAVY_BYTES) return t.heavy(formatBytes(size));
  return width && height && t.wide(width, height);
}

export function FindingRow(props: FindingProps): ReactNode {
  const { kind, path, field, css_name } = props.finding;
  const other = fieldName(props.schema, field ?? '');
  if (kind === 'contrast') return <ContrastFinding {...props} />;
  const views: Record<typeof kind, [Icon, ReactNode]> = {
    taken_down_file: [IconFileOff, t.takenDownFile],
    hidden_in_dark: [IconMoon, t.hiddenInDark(other)],
    unshown_image: [IconEyeOff, t.unshownImage(other)],
    unshown_animation: [IconEyeOff, t.unshownAnimation(other)],
    css_name_clash: [IconCopy, t.cssNameClash(other, css_name ?? '')],
    heavy_file: [IconWeight, <Weight {...props} />],
    unused_file: [IconFileOff, t.unused],
  };
  const [KindIcon, words] = views[kind];
  const picture = (
    <ThemeIcon size={34} variant="light" color={kind === 'unused_file' ? 'gray' : 'orange'}>
      <KindIcon size={18} />
    </ThemeIcon>
  );
  return (
    <Row picture={picture}>
      {kind === 'css_name_clash' || kind === 'hidden_in_dark' ? (
        <FieldLink {...props} path={path} />
      ) : (
        <Text inherit fw={550}>
          {path}
        </Text>
      )}
      <Text size="xs" c="dimmed">
        {words}
      </Text>
    </Row>
  );
}
