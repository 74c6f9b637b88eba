import { Button, Group } from '@mantine/core';
import { IconTicket } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { queryClient } from '@/api/client';
import { formatExactTime } from '@/lib/format';
import { Listing } from '@/ui/Listing';
import { SearchInput } from '@/ui/SearchInput';
import { useUrlFilter } from '@/ui/useUrlFilter';
import { claimsQuery, CLAIMS_PER_PAGE } from './queries';
import { t } from './text';

export function Claims({ id, claimed }: { id: string; claimed: number }): ReactNode {
  const [typed, setUser, user] = useUrlFilter('user');
  const query = claimsQuery(id, user);
  const shown = useInfiniteQuery({ ...query, enabled: false }).data ?? [];
  const newer = shown.length > CLAIMS_PER_PAGE ? claimed - (shown[0]?.number ?? 0) : 0;
  const showLatest = (): void => void queryClient.resetQueries({ queryKey: query.queryKey });
  const tools = (
    <Group gap="xs">
      <SearchInput flex="1 1 200px" label={t.findUser} value={typed} onSearch={setUser} />
      {newer > 0 && (
        <Button variant="light" onClick={showLatest}>
          {t.showNewer(newer)}
        </Button>
      )}
    </Group>
  );
  return (
    <Listing
      title={t.claims}
      hint={t.claimsHint}
      notice={tools}
      query={query}
      empty={{ icon: IconTicket, title: user ? t.noClaimOf(user) : t.noClaims }}
      keyOf={({ number }) => number}
      columns={[
        [t.number, ({ number }) => <b>{t.count(number)}</b>],
        [t.user, (claim) => <bdi>{claim.user}</bdi>],
        [t.time, ({ claimed_at }) => formatExactTime(claimed_at)],
      ]}
    />
  );
}
