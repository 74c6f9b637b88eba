import { Anchor, Badge, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { isGone } from '@/api/problem';
import type { Parent } from '@/api/types';
import { useParentHead } from '@/api/variants';
import { t } from './text';

/** For a variant's top bar. It leads to the parent's variants, which is where they are updated. */
export function ParentLink({ parent }: { parent: Parent }): ReactNode {
  const { data: head, error } = useParentHead(parent.id);
  const name = head?.name ?? parent.name;
  const children = (
    <>
      <Text span inherit visibleFrom="xs">
        {t.variantOf(name)}
      </Text>
      <Text span inherit hiddenFrom="xs">
        {name}
      </Text>
    </>
  );
  const look = { size: 'xs', truncate: true, title: t.variantOf(name), children };
  if (isGone(error)) return <Text {...look} c="dimmed" title={t.parentInTrash} />;
  return (
    <Group gap={6} wrap="nowrap">
      <Anchor {...look} component={Link} to={`/templates/${parent.id}/variants`} />
      {head && head.revision > parent.revision && (
        <Badge size="sm" px={6} color="orange" flex="none" title={t.behindParent}>
          {t.behind}
        </Badge>
      )}
    </Group>
  );
}
