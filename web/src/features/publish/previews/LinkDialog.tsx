import { Alert, Group, Image, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { renderSVG } from 'uqr';
import type { PreviewLink } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { CopyText } from '@/ui/CopyText';
import { Dialog } from '@/ui/Dialog';
import { loopbackHost } from './loopback';
import { t } from './text';

/** Scanners need this many white modules around a code, also on a dark page. */
const QUIET_ZONE = 4;

export function LinkDialog({
  preview,
  onClose,
}: {
  preview: PreviewLink;
  onClose: () => void;
}): ReactNode {
  const { url, revision, expires_at } = preview;
  const code = renderSVG(url, { ecc: 'M', border: QUIET_ZONE }).replace(
    '<svg',
    '<svg shape-rendering="crispEdges"',
  );
  const host = loopbackHost(url);
  return (
    <Dialog title={t.title(revision)} onClose={onClose}>
      <Stack gap="sm">
        <Image
          src={`data:image/svg+xml,${encodeURIComponent(code)}`}
          alt={t.codeOfLink}
          w={260}
          h={260}
          mx="auto"
        />
        {host && (
          <Alert color="orange" p="xs">
            {t.loopback(host)}
          </Alert>
        )}
        <Group gap="xs" wrap="nowrap" align="end">
          <TextInput
            data-autofocus
            readOnly
            flex={1}
            label={t.link}
            value={url}
            onFocus={(event) => event.target.select()}
          />
          <CopyText text={url} variant="default" />
        </Group>
        <Text size="xs" c="dimmed">
          {t.until(formatZonedTime(expires_at))}
        </Text>
      </Stack>
    </Dialog>
  );
}
