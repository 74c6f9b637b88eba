import { Box, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { isChatRoom, useConfigAt, useTemplate } from '@/api/templates';
import type { Template } from '@/api/types';
import { asObject, type JsonObject } from '@/lib/json';
import { inheritanceText } from '@/ui/inheritance';
import { Thumbnail } from '@/ui/preview/Thumbnail';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { ValuePairs, type Version } from '@/ui/ValuePairs';
import { useWorkspace } from '@/ui/workspace';
import { updatedConfig } from './differences';
import type { Outcome } from './queries';
import { t } from './text';

interface OutcomeProps {
  outcome: Outcome;
  /** Of the parent. */
  revision: number;
}

function Preview({ label, config = {}, source }: Version): ReactNode {
  const { schema } = useWorkspace().template;
  return (
    <div>
      <Text size="xs" c="dimmed" mb={4}>
        {label}
      </Text>
      <Box className="panel" maw={260} style={{ aspectRatio: 0.9, overflow: 'hidden' }}>
        <Thumbnail schema={schema} config={config} source={source} />
      </Box>
    </div>
  );
}

function Comparison(
  props: OutcomeProps & { variant: Template; parentConfig: JsonObject },
): ReactNode {
  const { outcome, revision, variant, parentConfig } = props;
  const { changed, kept } = outcome;
  const { template } = useWorkspace();
  const parent = { id: template.id, assets_revision: revision };
  const config = useMemo(
    () => updatedConfig(variant, parentConfig, changed),
    [variant, parentConfig, changed],
  );
  const before = { label: common.before, config: asObject(variant.config), source: variant };
  const borrowed = { from: parent, paths: new Set(changed) };
  const after = { label: common.after, config, source: { ...variant, borrowed } };
  return (
    <Stack gap="sm">
      {changed.length > 0 && (
        <Stack role="group" aria-label={t.changes} gap="xs">
          <Title order={3} size="sm">
            {t.changes}
          </Title>
          <ValuePairs paths={changed} left={before} right={after} />
        </Stack>
      )}
      {kept.length > 0 && (
        <Stack role="group" aria-label={t.keeps} gap="xs">
          <Title order={3} size="sm">
            {t.keeps}
          </Title>
          <ValuePairs
            paths={kept}
            left={{ label: inheritanceText.inParent, config: parentConfig, source: parent }}
            right={{ ...after, label: inheritanceText.inVariant }}
          />
        </Stack>
      )}
      {changed.length > 0 && isChatRoom(template) && (
        <SimpleGrid cols={2}>
          <Preview {...before} />
          <Preview {...after} />
        </SimpleGrid>
      )}
    </Stack>
  );
}

/** The values that an update would change and keep in one variant, and how it would then look. */
export function OutcomeDetails(props: OutcomeProps): ReactNode {
  const parentConfig = useConfigAt(useWorkspace().template.id, props.revision);
  return (
    <Loaded query={useTemplate(props.outcome.template)}>
      {(variant) => (
        <Loaded query={parentConfig}>
          {(config) => <Comparison {...props} variant={variant} parentConfig={config} />}
        </Loaded>
      )}
    </Loaded>
  );
}
