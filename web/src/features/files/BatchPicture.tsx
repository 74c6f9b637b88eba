import { Center, Stack, Text } from '@mantine/core';
import { IconFile } from '@tabler/icons-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { Batch } from '@/api/transfers';
import { contentsOf } from './contents';

const MAX_BYTES = 20 * 2 ** 20;

/** A data URL, since the content security policy allows no `blob:`. An SVG in an `img` is inert. */
async function urlOf(batch: Batch, path: string): Promise<string | undefined> {
  const file = await (await contentsOf(batch)).find((each) => each.path === path)?.read();
  if (!file || file.size > MAX_BYTES) return undefined;
  // Browsers tell raster formats apart by themselves.
  const isSvg = /^\s*</.test(await file.slice(0, 64).text());
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve((reader.result as string | null) ?? undefined);
    reader.readAsDataURL(new Blob([file], { type: isSvg ? 'image/svg+xml' : 'image/png' }));
  });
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
