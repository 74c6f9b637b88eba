import { Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import { IconLock, IconUnlink } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { holdTokens } from '@/api/holdTokens';
import { useRights } from '@/api/rights';
import { useConfigAt } from '@/api/templates';
import type { TemplateSummary } from '@/api/types';
import { isFieldPath } from '@/api/variants';
import { getAt } from '@/lib/pointer';
import { useStore } from '@/lib/store';
import { IconButton } from '@/ui/IconButton';
import { pathName } from '@/ui/inheritance';
import { TemplatePicture } from '@/ui/preview/TemplatePicture';
import { common } from '@/ui/text';
import { ValueView } from '@/ui/ValueView';
import { fieldLink, useWorkspace } from '@/ui/workspace';
import { isBehind } from './queries';
import { t } from './text';
import classes from './variants.module.css';

const MAX_OWN = 4;

function Card({
  template,
  children,
}: {
  template: TemplateSummary;
  children: ReactNode;
}): ReactNode {
  return (
    <article aria-label={template.name} className={`panel ${classes.card}`}>
      <div className={classes.picture}>
        <TemplatePicture template={template} />
      </div>
      <Stack gap={8} p="sm">
        {children}
      </Stack>
    </article>
  );
}

/** The open template, for its variants to be compared with. */
export function ParentCard(): ReactNode {
  const { template } = useWorkspace();
  return (
    <Card template={template}>
      <Text fw={600} truncate title={template.name}>
        {template.name}
      </Text>
      <Group gap={6}>
        <Badge>{t.parent}</Badge>
        <Badge variant="default">{common.revision(template.revision)}</Badge>
      </Group>
    </Card>
  );
}

function OwnList({ variant }: { variant: TemplateSummary }): ReactNode {
  const { schema } = useWorkspace();
  const { id, name, revision, parent } = variant;
  const config = useConfigAt(id, revision).data;
  const own = parent?.own ?? [];
  const row = (path: string): ReactNode => (
    <li key={path}>
      <Anchor
        size="xs"
        truncate
        component={Link}
        to={isFieldPath(path) ? fieldLink(id, path) : `/templates/${id}/files`}
        title={pathName(schema, path)}
      >
        {pathName(schema, path)}
      </Anchor>
      {config && isFieldPath(path) && <ValueView value={getAt(config, path)} source={variant} />}
    </li>
  );
  return (
    <ul aria-label={t.ownedBy(name)} className={classes.own}>
      {own.slice(0, MAX_OWN).map(row)}
      {own.length > MAX_OWN && <li>{common.andMore(own.length - MAX_OWN)}</li>}
      {own.length === 0 && <li>{t.ownsNothing}</li>}
    </ul>
  );
}

export function VariantCard(props: { variant: TemplateSummary; onDetach: () => void }): ReactNode {
  const { variant, onDetach } = props;
  const { id, name, hold, live_revision, variants } = variant;
  const { template } = useWorkspace();
  const isHolder = id in useStore(holdTokens);
  const canDetach = useRights().hasIn(variant.collection, 'editor') && (!hold || isHolder);
  return (
    <Card template={variant}>
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Anchor component={Link} to={`/templates/${id}`} c="inherit" fw={600} truncate title={name}>
          {name}
        </Anchor>
        {canDetach && (
          <IconButton size="sm" icon={IconUnlink} label={t.detachOf(name)} onClick={onDetach} />
        )}
      </Group>
      <Group gap={6}>
        {isBehind(variant, template) ? (
          <Badge color="orange">{t.behind}</Badge>
        ) : (
          <Badge color="gray">{t.upToDate}</Badge>
        )}
        {live_revision && <Badge color="green">{t.live}</Badge>}
        {hold && (
          <Badge color="orange" leftSection={<IconLock size={13} />}>
            {t.heldBy(hold.holder)}
          </Badge>
        )}
        {variants > 0 && <Badge variant="default">{t.count(variants)}</Badge>}
      </Group>
      <OwnList variant={variant} />
    </Card>
  );
}
