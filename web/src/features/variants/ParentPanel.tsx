import { Anchor, Button, Group, Text, Title } from '@mantine/core';
import { IconUnlink } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { isGone } from '@/api/problem';
import { useRights } from '@/api/rights';
import type { Parent } from '@/api/types';
import { useParentHead } from '@/api/variants';
import { useWorkspace } from '@/ui/workspace';
import { t } from './text';

/** Where the open template stands with its own parent. */
export function ParentPanel({
  parent,
  onDetach,
}: {
  parent: Parent;
  onDetach: () => void;
}): ReactNode {
  const { template, canEdit } = useWorkspace();
  const canUpdate = useRights().hasIn(template.collection, 'editor');
  const { data, error } = useParentHead(parent.id);
  const isInTrash = isGone(error);
  const newest = data?.revision ?? parent.revision;
  const isBehind = !isInTrash && newest > parent.revision;
  return (
    <Group component="section" aria-label={t.parent} className="panel" p="md">
      <div style={{ flex: '1 1 240px', minWidth: 0 }}>
        <Title order={2} size="h5">
          {t.variantOf(parent.name)}
        </Title>
        <Text size="sm" c="dimmed">
          {t.follows(parent.revision)} {isInTrash && t.parentInTrash}
          {isBehind && t.parentIsAt(newest)}
        </Text>
      </div>
      {isBehind && canUpdate && (
        <Anchor size="sm" component={Link} to={`/templates/${parent.id}/variants`}>
          {t.updateThere}
        </Anchor>
      )}
      {canEdit && (
        <Button variant="default" leftSection={<IconUnlink size={16} />} onClick={onDetach}>
          {t.detach}
        </Button>
      )}
    </Group>
  );
}
