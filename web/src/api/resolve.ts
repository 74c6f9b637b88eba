/** References and `auto`, as the server resolves them. A config with neither needs no request. */
import { useThrottledValue } from '@mantine/hooks';
import { queryOptions, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { asObject, type JsonObject } from '@/lib/json';
import { parseJson, stringifyJson } from '@/lib/jsonText';
import { hasLinks } from '@/lib/links';
import { keepUnresolved, NO_SHADES, shadesOf, type Shades } from '@/lib/shades';
import { api, body } from './client';
import { mayPassLater } from './problem';
import { isChatRoom } from './templates';
import type { TemplateSummary } from './types';

const ASK_AT_MOST_EVERY_MS = 60;
const AFTER_FAILURE_MS = 5000;
/** A drag leaves many answers behind, which nobody asks for again. */
const KEEP_LIVE_ANSWER_MS = 2000;

export interface Resolution {
  /** Absent until there is something to draw. */
  shades?: Shades;
  hasFailed: boolean;
}

export interface LiveResolution extends Resolution {
  /** Whether the shades are those of the config as it is now, and not of an earlier one. */
  isCurrent: boolean;
}

/** The schema by which a template's links are resolved. Only chat rooms have any. */
export function linkingSchema(template: TemplateSummary): string | undefined {
  return isChatRoom(template) ? template.schema : undefined;
}

/** The config as text, so that equal configs share one request. Empty if there is nothing to ask. */
function useQuestion(schema: string | undefined, config: JsonObject | undefined): string {
  return useMemo(
    () => (schema !== undefined && hasLinks(config) ? stringifyJson(config) : ''),
    [schema, config],
  );
}

function shadesQuery(name: string | undefined, question: string) {
  return queryOptions({
    queryKey: ['shades', name, question],
    queryFn: async () => {
      const params = { path: { name: name ?? '' } };
      const request = { params, body: { config: asObject(parseJson(question)) } };
      return shadesOf(asObject((await body(api.POST('/schemas/{name}/resolve', request))).config));
    },
    enabled: question !== '',
    staleTime: Infinity,
    refetchInterval: ({ state }) => !!state.error && mayPassLater(state.error) && AFTER_FAILURE_MS,
  });
}

/** For a config that stays as it is. `schema` is absent for one that has no references. */
export function useShades(schema: string | undefined, config: JsonObject | undefined): Resolution {
  const question = useQuestion(schema, config);
  const { data, errorUpdateCount } = useQuery(shadesQuery(schema, question));
  const hasFailed = !data && errorUpdateCount > 0;
  return { shades: config && (question === '' || hasFailed ? NO_SHADES : data), hasFailed };
}

/**
 * For a config that is being edited, and stays the same object between edits. One request is out
 * at a time, and the next asks about the config as it is by then, so answers come in order. The
 * last one applies meanwhile.
 */
export function useLiveShades(schema: string | undefined, config: JsonObject): LiveResolution {
  const question = useQuestion(schema, config);
  const due = useThrottledValue(question, ASK_AT_MOST_EVERY_MS);
  const [asked, setAsked] = useState(question);
  const query = useQuery({ ...shadesQuery(schema, asked), gcTime: KEEP_LIVE_ANSWER_MS });
  if (asked !== due && !query.isFetching) setAsked(due);

  // It resolves to itself, and its colours stay up while its first link is being resolved.
  const own = useMemo(() => (question === '' ? shadesOf(config) : undefined), [question, config]);
  const newest = own ?? query.data;
  const [known, setKnown] = useState<{ newest: Shades; shades: Shades }>();
  if (newest && newest !== known?.newest)
    setKnown({ newest, shades: keepUnresolved(newest, known?.shades ?? NO_SHADES, config) });

  const hasFailed = !newest && query.errorUpdateCount > 0;
  const isCurrent = !!own || (!!newest && asked === question);
  return { shades: known?.shades ?? (hasFailed ? NO_SHADES : undefined), hasFailed, isCurrent };
}
