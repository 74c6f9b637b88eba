import { Box, Button, Container, Group, Progress, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle, useThrottledState } from '@mantine/hooks';
import { IconCheck, IconChecklist, IconLock, IconRefresh } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useId, useState, type ReactNode } from 'react';
import { Link, useLocation, useSearchParams } from 'react-router';
import { useRights } from '@/api/rights';
import type { Release } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { useSelection } from '@/ui/selection';
import { Empty, ErrorAlert, Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { t as words } from '../text';
import { loadCandidates, type Source } from './candidates';
import { JointForm } from './JointForm';
import { t } from './text';

function ToGallery(): ReactNode {
  return (
    <Button component={Link} to="/" variant="default">
      {t.toGallery}
    </Button>
  );
}

/** It takes the place of the button that had the focus. */
const takeFocus = (element: HTMLElement | null): void => element?.focus();

function Made({ releases }: { releases: Release[] }): ReactNode {
  const [first] = releases;
  if (!first) return null;
  const start = formatZonedTime(first.publish_at);
  const end = releases.every(({ ends_at }) => ends_at === first.ends_at) && first.ends_at;
  return (
    <Group
      ref={takeFocus}
      tabIndex={-1}
      role="status"
      className="panel"
      mih={380}
      style={{ outline: 'none' }}
    >
      <Empty
        icon={IconCheck}
        color="green"
        title={(first.state === 'scheduled' ? t.scheduled : t.published)(releases.length)}
        hint={end ? t.fromUntil(start, formatZonedTime(end)) : t.from(start)}
      >
        <Group gap="xs" justify="center">
          <Button component={Link} to="/schedule">
            {t.toSchedule}
          </Button>
          <ToGallery />
        </Group>
      </Empty>
    </Group>
  );
}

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
