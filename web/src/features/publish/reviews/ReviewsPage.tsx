import { Alert, Container, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconChecks } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { WaitingRequest } from '@/api/types';
import { Empty, Loaded, LoadMore } from '@/ui/states';
import { common } from '@/ui/text';
import { t as scheduleWords } from '../schedule/text';
import { useRequests } from './queries';
import { RequestCard } from './RequestCard';
import { t } from './text';

interface SectionProps {
  title: string;
  query: ReturnType<typeof useRequests>;
  keep?: (request: WaitingRequest) => boolean;
}

/** Left out while it has nothing. */
function Section({ title, query, keep = () => true }: SectionProps): ReactNode {
  const requests = query.data?.filter(keep) ?? [];
  if (requests.length === 0 && !query.hasNextPage) return null;
  return (
    <Stack component="section" aria-label={title} gap="xs">
      <Title order={2} size="h5">
        {title}
      </Title>
      {requests.map((request) => (
        <RequestCard key={request.release.id} request={request} />
      ))}
      <LoadMore query={query} />
    </Stack>
  );
}

export function ReviewsPage(): ReactNode {
  useDocumentTitle(`${common.reviews} · Themekeep`);
  const [mine, all, outcomes] = [useRequests('mine'), useRequests('all'), useRequests('outcomes')];
  const nothing = (
    <Group className="panel">
      <Empty icon={IconChecks} title={t.nothing} hint={t.nothingHint} />
    </Group>
  );
  return (
    <Container size={860} w="100%" py="xl">
      <Title order={1} size="h2">
        {common.reviews}
      </Title>
      <Text size="sm" c="dimmed" mb="lg">
        {t.hint}
      </Text>
      <Stack gap="lg">
        {(mine.isRefetchError || all.isError || outcomes.isError) && mine.data && (
          <Alert color="orange" p="xs">
            {scheduleWords.outdated}
          </Alert>
        )}
        <Loaded query={mine}>
          {(requests) =>
            requests.length > 0 ? <Section title={t.awaitsYou} query={mine} /> : nothing
          }
        </Loaded>
        <Section title={t.awaitsOthers} query={all} keep={({ can_approve }) => !can_approve} />
        <Section title={t.outcomes} query={outcomes} />
      </Stack>
    </Container>
  );
}
