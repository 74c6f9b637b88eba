import { Button, Container, Group, SegmentedControl, Skeleton, Title } from '@mantine/core';
import { useDisclosure, useDocumentTitle } from '@mantine/hooks';
import { IconPalette, IconPlus, IconSearchOff, IconTrash } from '@tabler/icons-react';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, body, pagedQuery } from '@/api/client';
import { isGone } from '@/api/problem';
import { useRights } from '@/api/rights';
import { SearchInput } from '@/ui/SearchInput';
import { Empty, Loaded, LoadMore } from '@/ui/states';
import { common } from '@/ui/text';
import { useUrlFilter } from '@/ui/useUrlFilter';
import { CollectionFilter } from './CollectionFilter';
import classes from './gallery.module.css';
import { NewTemplateDialog } from './NewTemplateDialog';
import { SelectionBar } from './SelectionBar';
import { TemplateCard } from './TemplateCard';
import { t } from './text';
import { useTemplateDialog } from './useTemplateDialog';

const PAGE_SIZE = 24;
const REFRESH_EVERY_MS = 10_000;
const VIEWS = ['all', 'live', 'scheduled', 'in_review', 'draft', 'trash'] as const;

export function GalleryPage(): ReactNode {
  useDocumentTitle(`${common.templates} · Themekeep`);
  const canCreate = useRights().hasSomewhere('editor');
  const [creating, { open, close }] = useDisclosure();
  const [dialog, openDialog] = useTemplateDialog();
  const [asked, setShown] = useUrlFilter('show');
  const shown = VIEWS.find((view) => view === asked) ?? 'all';
  const trashed = shown === 'trash';
  const status = shown === 'all' || trashed ? undefined : shown;
  const [search, setSearch, q] = useUrlFilter('q');
  const [collection, setCollection] = useUrlFilter('collection');
  const filter = { q, trashed, status, collection: collection || undefined };
  const list = (limit: number, cursor?: string) =>
    api.GET('/templates', { params: { query: { ...filter, cursor, limit } } });
  const templates = useInfiniteQuery({
    ...pagedQuery(['templates', filter], (cursor) => list(PAGE_SIZE, cursor)),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_EVERY_MS,
  });

  const isCollectionGone = isGone(templates.error);

  const newButton = canCreate && (
    <Button leftSection={<IconPlus size={17} />} onClick={open}>
      {t.newTemplate}
    </Button>
  );
  const nothing = isCollectionGone ? (
    <Empty icon={IconSearchOff} title={common.noCollection} />
  ) : q || status ? (
    <Empty icon={IconSearchOff} title={t.noMatch} />
  ) : trashed ? (
    <Empty icon={IconTrash} title={t.emptyTrash} hint={t.emptyTrashHint} />
  ) : (
    <Empty icon={IconPalette} title={t.none} hint={t.noneHint}>
      {newButton}
    </Empty>
  );
  const skeletons = (
    <div className={classes.grid}>
      {[0, 1, 2, 3].map((key) => (
        <Skeleton key={key} h={300} radius="lg" />
      ))}
    </div>
  );

  return (
    <Container size={1240} w="100%" py="xl">
      <Group mb="lg" gap="sm">
        <Title order={1} size="h2" flex="1 0 auto">
          {trashed ? t.trash : common.templates}
        </Title>
        <SearchInput
          w={{ base: '100%', sm: 260 }}
          label={t.search}
          value={search}
          onSearch={setSearch}
        />
        <CollectionFilter value={collection} onChange={setCollection} />
        <SegmentedControl
          aria-label={t.show}
          bg="var(--line)"
          w={{ base: '100%', xs: 'auto' }}
          classNames={{ label: classes.view }}
          value={shown}
          onChange={(value) => setShown(value === 'all' ? '' : value)}
          data={VIEWS.map((value) => ({ value, label: t[value] }))}
        />
        {newButton}
      </Group>
      <Loaded
        query={isCollectionGone ? { ...templates, data: [] } : templates}
        placeholder={skeletons}
      >
        {(items) =>
          items.length === 0 ? (
            <Group className="panel" h={380}>
              {nothing}
            </Group>
          ) : (
            <div className={classes.grid}>
              {items.map((template) => (
                <TemplateCard key={template.id} template={template} openDialog={openDialog} />
              ))}
            </div>
          )
        }
      </Loaded>
      <LoadMore query={templates} />
      <SelectionBar loadMatching={trashed ? undefined : (limit) => body(list(limit))} />
      {creating && (
        <NewTemplateDialog collection={isCollectionGone ? '' : collection} onClose={close} />
      )}
      {dialog}
    </Container>
  );
}
