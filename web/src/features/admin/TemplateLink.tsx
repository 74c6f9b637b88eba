import { Anchor } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, loadPages } from '@/api/client';
import { problemOf } from '@/api/problem';
import { useTemplate } from '@/api/templates';
import { t } from './text';

const MAX_TRASH_PAGES = 10;

/** Only the list of the trash tells of a template that is in it. */
function TrashedName({ id }: { id: string }): ReactNode {
  const trash = useQuery({
    queryKey: ['templates', 'whole trash'],
    queryFn: () =>
      loadPages(MAX_TRASH_PAGES, (cursor) =>
        api.GET('/templates', { params: { query: { trashed: true, cursor, limit: 200 } } }),
      ),
  });
  const name = trash.data?.find((template) => template.id === id)?.name;
  return name === undefined ? id : t.inTrash(name);
}

export function TemplateLink({ id }: { id: string }): ReactNode {
  const { data, error } = useTemplate(id);
  if (problemOf(error)?.code === 'not_found') return <TrashedName id={id} />;
  return (
    <Anchor inherit component={Link} to={`/templates/${id}`}>
      {data?.name ?? id}
    </Anchor>
  );
}
