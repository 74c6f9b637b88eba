import { Button, Group, Stack, Text } from '@mantine/core';
import { IconQrcode } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, pagedQuery } from '@/api/client';
import type { PreviewLink } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { CopyText } from '@/ui/CopyText';
import { Loaded, LoadMore } from '@/ui/states';
import { common } from '@/ui/text';
import { LinkDialog } from './LinkDialog';
import { MakeDialog, previewsKey, RevokeDialog } from './previewDialogs';
import { t } from './text';

const REFRESH_EVERY_MS = 10_000;
const SMALL = { size: 'compact-xs', variant: 'default' } as const;

/** A template's links that still work. `revision` is the one that is being reviewed. */
export function Previews({ id, revision }: { id: string; revision: number }): ReactNode {
  const previews = useInfiniteQuery({
    ...pagedQuery(previewsKey(id), (cursor) =>
      api.GET('/templates/{id}/previews', {
        params: { path: { id }, query: { cursor, limit: 5 } },
      }),
    ),
    refetchInterval: REFRESH_EVERY_MS,
  });
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = (): void => setDialog(undefined);
  const show = (preview: PreviewLink): void =>
    setDialog(<LinkDialog preview={preview} onClose={onClose} />);
  const row = (preview: PreviewLink): ReactNode => (
    <Stack
      key={preview.id}
      role="group"
      aria-label={t.title(preview.revision)}
      className="panel"
      bdrs="md"
      p="xs"
      gap={4}
    >
      <Text size="sm" fw={600}>
        {common.revision(preview.revision)}
      </Text>
      <Text size="xs" c="dimmed">
        {preview.author} · {t.until(formatZonedTime(preview.expires_at))}
      </Text>
      <Group gap={6} mt={2}>
        <Button {...SMALL} onClick={() => show(preview)}>
          {t.code}
        </Button>
        <CopyText {...SMALL} text={preview.url} />
        <Button
          {...SMALL}
          onClick={() => setDialog(<RevokeDialog id={id} preview={preview} onClose={onClose} />)}
        >
          {t.revoke}
        </Button>
      </Group>
    </Stack>
  );
  return (
    <>
      <Text size="xs" c="dimmed">
        {t.hint}
      </Text>
      <Button
        size="xs"
        variant="default"
        leftSection={<IconQrcode size={15} />}
        onClick={() =>
          setDialog(<MakeDialog id={id} revision={revision} onMade={show} onClose={onClose} />)
        }
      >
        {t.make}
      </Button>
      <Loaded query={previews}>{(items) => items.map(row)}</Loaded>
      <LoadMore query={previews} />
      {dialog}
    </>
  );
}
