import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { FileList } from '@/api/types';
import { formatBytes } from '@/lib/format';
import { common } from '@/ui/text';

const MAX_FILES = 50;

/** A count and a size, which unfold to the largest files. */
export function FileSummary({ title, list }: { title: string; list: FileList }): ReactNode {
  const { files, bytes, largest } = list;
  if (files === 0) return null;
  return (
    <Text component="details" size="sm">
      <summary style={{ cursor: 'pointer' }}>
        {title} · {common.fileCount(files)} · {formatBytes(bytes)}
      </summary>
      {largest.slice(0, MAX_FILES).map(({ path, size }) => (
        <Group key={path} justify="space-between" wrap="nowrap" fz="xs" mt={4}>
          <span style={{ overflowWrap: 'anywhere' }}>{path}</span>
          <Text span inherit c="dimmed" flex="none">
            {formatBytes(size)}
          </Text>
        </Group>
      ))}
      {files > MAX_FILES && <Text size="xs">{common.andMore(files - MAX_FILES)}</Text>}
    </Text>
  );
}
