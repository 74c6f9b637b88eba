import { useInfiniteQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { api, pagedQuery } from '@/api/client';
import { templateKey } from '@/api/templates';
import type { Revision } from '@/api/types';
import type { Chosen } from '@/ui/ChosenRevision';
import { useWorkspace } from '@/ui/workspace';

const PAGE_SIZE = 50;

/** The revisions that match. A new filter that leaves out the chosen one chooses its newest. */
export function useRevisions(
  path: string,
  author: string,
  { revision, choose }: Chosen,
): UseInfiniteQueryResult<Revision[]> {
  const { id } = useWorkspace().template;
  const query = { path: path || undefined, author: author || undefined, limit: PAGE_SIZE };
  const revisions = useInfiniteQuery(
    pagedQuery([...templateKey(id, 'revisions'), path, author], (cursor) =>
      api.GET('/templates/{id}/revisions', {
        params: { path: { id }, query: { ...query, cursor } },
      }),
    ),
  );
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = revisions;

  // The server looks only so far for each page, which may therefore be empty and not the last.
  const shouldGoOn = data?.length === 0 && hasNextPage && !isFetching && !isError;
  useEffect(() => {
    if (shouldGoOn) void fetchNextPage();
  });

  const filter = JSON.stringify(query);
  const followed = useRef<string>(undefined);
  useEffect(() => {
    if (!data?.[0] || isFetching || followed.current === filter) return;
    followed.current = filter;
    if ((path || author) && !data.some((each) => each.revision === revision))
      choose(data[0].revision);
  });
  return revisions;
}
