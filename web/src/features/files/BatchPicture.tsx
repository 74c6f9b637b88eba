import { Center, Stack, Text } from '@mantine/core';
import { IconFile } from '@tabler/icons-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Batch } from '@/api/transfers';
import { pictureUrl } from '@/lib/pictureUrl';
import { contentsOf, locate } from './contents';

const MAX_BYTES = 20 * 2 ** 20;

async function urlOf(batch: Batch, path: string): Promise<string | undefined> {
  const file = await locate(await contentsOf(batch), path)?.read();
  return file && file.size <= MAX_BYTES ? pictureUrl(file) : undefined;
}

/** A file that is in no revision yet, from the operator's own disk. */
export function BatchPicture({ batch, path }: { batch: Batch; path: string }): ReactNode {
  const [url, setUrl] = useState<string>();
  useEffect(() => void urlOf(batch, path).then(setUrl, () => {}), [batch, path]);
  return (
    <Stack gap={6}>
      <Center className="checkered" w={64} h={64} bdrs={6} aria-hidden>
        {url ? (
          <img
            src={url}
            alt=""
            width={64}
            height={64}
            style={{ objectFit: 'contain' }}
            onError={() => setUrl(undefined)}
          />
        ) : (
          <IconFile size={22} opacity={0.6} />
        )}
      </Center>
      <Text size="xs" ff="monospace" style={{ overflowWrap: 'anywhere' }}>
        {path}
      </Text>
    </Stack>
  );
}
