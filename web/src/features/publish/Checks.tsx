import { Anchor, Center, Group, Stack, Text, ThemeIcon } from '@mantine/core';
import { IconCheck, IconFileOff, IconLetterCase, IconWeight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useAssets } from '@/api/templates';
import type { Finding } from '@/api/types';
import { formatBytes } from '@/lib/format';
import { isColor } from '@/lib/values';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { fieldLink, fieldName, useWorkspace } from '@/ui/workspace';
import { t } from './text';
import { useChecks } from './useChecks';

const MAX_FINDINGS = 30;
/** The server's limit. A smaller file that it calls heavy is so for its pixels. */
const HEAVY_BYTES = 2 ** 20;

interface FindingProps {
  finding: Finding;
  revision: number;
}

function Row({ picture, children }: { picture: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Group gap="xs" wrap="nowrap">
      {picture}
      <Stack gap={0} miw={0} fz="sm">
        {children}
      </Stack>
    </Group>
  );
}

function ContrastFinding({ finding }: FindingProps): ReactNode {
  const { template, schema } = useWorkspace();
  const { path, mode, ratio, foreground, background } = finding;
  const [color, fill] = [foreground, background].map((each) => (isColor(each) ? each : undefined));
  const sample = (
    <Center w={34} h={34} flex="none" bdrs="md" bd="1px solid #8884" bg={fill} c={color}>
      <IconLetterCase size={20} />
    </Center>
  );
  const field = mode === 'dark' && !path.startsWith('/dark/') ? `/dark${path}` : path;
  return (
    <Row picture={sample}>
      <Anchor inherit fw={550} component={Link} to={fieldLink(template.id, field)}>
        {fieldName(schema, field)}
      </Anchor>
      <Text size="xs" c="dimmed">
        {t.contrast((Math.floor((ratio ?? 0) * 10) / 10).toFixed(1))}
      </Text>
    </Row>
  );
}

function Weight({ finding: { path, size }, revision }: FindingProps): ReactNode {
  const source = { id: useWorkspace().template.id, assets_revision: revision };
  const { width, height } = useAssets(source).data?.find((asset) => asset.path === path) ?? {};
  if (size && size > HEAVY_BYTES) return t.heavy(formatBytes(size));
  return width && height && t.wide(width, height);
}

function FileFinding(props: FindingProps): ReactNode {
  const { kind, path } = props.finding;
  const isHeavy = kind === 'heavy_file';
  const picture = (
    <ThemeIcon size={34} variant="light" color={isHeavy ? 'orange' : 'gray'}>
      {isHeavy ? <IconWeight size={18} /> : <IconFileOff size={18} />}
    </ThemeIcon>
  );
  return (
    <Row picture={picture}>
      <Text inherit fw={550}>
        {path}
      </Text>
      <Text size="xs" c="dimmed">
        {isHeavy ? <Weight {...props} /> : t.unused}
      </Text>
    </Row>
  );
}

export function Checks({ revision }: { revision: number }): ReactNode {
  const checks = useChecks(revision);
  const passed = (
    <ThemeIcon size={34} variant="light" color="green">
      <IconCheck size={18} />
    </ThemeIcon>
  );
  return (
    <Loaded query={checks}>
      {({ findings, omitted, contrast_checked }) =>
        findings.length === 0 ? (
          <Row picture={passed}>{contrast_checked ? t.checksPass : t.filesPass}</Row>
        ) : (
          <>
            {findings.slice(0, MAX_FINDINGS).map((finding, index) => {
              const View = finding.kind === 'contrast' ? ContrastFinding : FileFinding;
              return <View key={index} finding={finding} revision={revision} />;
            })}
            <Text size="xs" c="dimmed">
              {findings.length > MAX_FINDINGS &&
                `${common.andMore(findings.length + omitted - MAX_FINDINGS)} · `}
              {t.checksAdvise}
            </Text>
          </>
        )
      }
    </Loaded>
  );
}
