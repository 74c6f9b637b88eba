import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, body, keepIfSame, pagedQuery, queryClient, type PagedQuery } from '@/api/client';
import { ApiError } from '@/api/problem';
import type { Room } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { parseJson } from '@/lib/jsonText';
import { onThisServer, readLook, type RoomLook } from './look';

const PAGE_SIZE = 25;
/** Another node may be a second behind, and a new release changes it too. */
const LOOK_REFRESH_MS = 3000;
const LOOK_TIMEOUT_MS = 30_000;

export interface RoomFilter {
  room?: string;
  theme?: string;
  with_images?: true;
}

export function roomsQuery(filter: RoomFilter): PagedQuery<Room> {
  return pagedQuery(['rooms', filter], (cursor) =>
    api.GET('/rooms', { params: { query: { ...filter, cursor, limit: PAGE_SIZE } } }),
  );
}

export function refreshRooms(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['rooms'] });
}

/** `null` once it has been deleted. */
export async function loadRoom(room: string): Promise<Room | null> {
  return (await body(api.GET('/rooms', { params: { query: { room } } }))).items[0] ?? null;
}

/** Whether a room has been changed or deleted since it was as `shown`. */
export function useIsOutdated({ room, url, revision }: Room): boolean {
  const { data } = useQuery({
    queryKey: ['room outdated', url, revision],
    queryFn: async () => {
      const now = await loadRoom(room);
      return now?.url !== url || now.revision !== revision;
    },
    refetchInterval: LOOK_REFRESH_MS,
    gcTime: 0,
  });
  return data ?? false;
}

export async function resetRoom({ room, revision }: Room, headers: KeyHeader): Promise<void> {
  const params = { path: { room }, query: { base: revision } };
  await api.POST('/rooms/{room}/reset', { params, headers }).finally(refreshRooms);
}

/** What the room's members see. */
export function useLook({ url, revision }: Room): UseQueryResult<RoomLook> {
  return useQuery({
    queryKey: ['look', url, revision],
    queryFn: async () => {
      const signal = AbortSignal.timeout(LOOK_TIMEOUT_MS);
      const response = await fetch(onThisServer(url), { cache: 'no-cache', signal });
      const look = parseJson(await response.text());
      if (!response.ok) throw ApiError.fromBody(look);
      return readLook(look);
    },
    structuralSharing: keepIfSame,
    refetchInterval: LOOK_REFRESH_MS,
    gcTime: 0,
  });
}
