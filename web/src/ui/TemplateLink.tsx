import { Anchor, type AnchorProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { isGone } from '@/api/problem';
import { useTemplate } from '@/api/templates';
import { useFate } from '@/api/trash';
import { defineText } from '@/lib/language';

const t = defineText({
  inTrash: [(name: string) => `${name} (in the trash)`, (name) => `${name}（在回收站中）`],
  erased: [(id: string) => `${id} (erased)`, (id) => `${id}（已彻底删除）`],
});

function GoneName({ id }: { id: string }): ReactNode {
  const fate = useFate(id);
  if (typeof fate === 'object') return t.inTrash(fate.name);
  return fate === 'purged' ? t.erased(id) : id;
}

export function TemplateLink({ id, ...look }: { id: string } & AnchorProps): ReactNode {
  const { data, error } = useTemplate(id);
  if (isGone(error)) return <GoneName id={id} />;
  return (
    <Anchor inherit component={Link} to={`/templates/${id}`} {...look}>
      {data?.name ?? id}
    </Anchor>
  );
}
