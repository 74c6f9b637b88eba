import { Box, Button, Container, Group, Progress, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle, useThrottledState } from '@mantine/hooks';
import { IconChecklist, IconLock, IconRefresh } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { useRights } from '@/api/rights';
import type { Release } from '@/api/types';
import { useSelection } from '@/ui/selection';
import { Empty, ErrorAlert, Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { t as words } from '../text';
import { loadCandidates, type Source } from './candidates';
import { JointForm } from './JointForm';
import { Made, ToGallery } from './Made';
import { t } from './text';

function Review({
  source,
  onMade,
}: {
  source: Source;
  onMade: (made: Release[]) => void;
}): ReactNode {
  const selection = useSelection();
  const rights = useRights();
  const [{ done, all }, setProgress] = useThrottledState({ done: 0, all: 0 }, 200);
  const query = useQuery({
    queryKey: ['candidates', useId()],
    queryFn: ({ signal }) =>
      loadCandidates(source, rights, signal, (done, all) => setProgress({ done, all })),
    staleTime: 'static',
    gcTime: 0,
  });
  const finish = (releases: Release[]): void => {
    if ('selected' in source) selection.remove(Object.keys(source.selected));
    onMade(releases);
  };
  const progress = (
    <Stack role="status" aria-label={common.loading} className="panel" p="xl" gap="xs" ta="center">
      <Progress aria-hidden value={all && (100 * done) / all} />
      <Text size="sm" c="dimmed">
        {all ? t.reading(done, all) : common.loading}
      </Text>
    </Stack>
  );
  return (
    <Stack>
      <Group>
        <Box flex="1 1 280px">
          <Title order={1} size="h2">
            {t.title}
          </Title>
          <Text size="sm" c="dimmed">
            {t.hint}
          </Text>
        </Box>
        <Button
          variant="default"
          leftSection={<IconRefresh size={16} />}
          loading={query.isFetching}
          onClick={() => void query.refetch()}
        >
          {t.reload}
        </Button>
      </Group>
      {query.data && <ErrorAlert error={query.error} />}
      <Loaded query={query} placeholder={progress}>
        {(candidates) => (
          <JointForm candidates={candidates} isLoading={query.isFetching} onMade={finish} />
        )}
      </Loaded>
    </Stack>
  );
}

function Steps(): ReactNode {
  const parent = useSearchParams()[0].get('parent');
  const { selected, count } = useSelection();
  const [made, setMade] = useState<Release[]>();
  if (!useRights().hasSomewhere('publisher'))
    return <Empty icon={IconLock} color="gray" title={words.needsPublisher} />;
  if (made) return <Made releases={made} />;
  if (parent || count > 0)
    return <Review source={parent ? { parent } : { selected }} onMade={setMade} />;
  return (
    <Empty icon={IconChecklist} title={t.nothing} hint={t.nothingHint}>
      <ToGallery />
    </Empty>
  );
}

/** One release of the gallery's selection, or with `?parent=` of a template and its variants. */
export function JointPage(): ReactNode {
  useDocumentTitle(`${t.title} · Themekeep`);
  return (
    <Container size={1100} w="100%" py="xl">
      <Steps key={useLocation().key} />
    </Container>
  );
}
