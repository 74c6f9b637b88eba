import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useTemplate } from '@/api/templates';

/** A template by its name, or by its id if it is in the trash. */
export function TemplateLink({ id }: { id: string }): ReactNode {
  const name = useTemplate(id).data?.name;
  if (name === undefined) return id;
  return (
    <Anchor inherit component={Link} to={`/templates/${id}`}>
      {name}
    </Anchor>
  );
}
