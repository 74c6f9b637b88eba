import { Button, Group, Text } from '@mantine/core';
import { IconDownload, IconPhoto } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { exportUrl, useAssets } from '@/api/templates';
import type { Asset } from '@/api/types';
import { formatBytes } from '@/lib/format';
import { AssetGrid } from '@/ui/AssetGrid';
import { Pane, Stage } from '@/ui/Pane';
import { SearchInput } from '@/ui/SearchInput';
import { Empty, Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { AssetDialog } from './AssetDialog';
import { JobList } from './JobList';
import { t } from './text';
import { TransferList } from './TransferList';
import { UploadForm } from './UploadForm';

function Library({ assets }: { assets: Asset[] }): ReactNode {
  const { template } = useWorkspace();
  const [search, setSearch] = useState('');
  const [opened, setOpened] = useState<string>();
  if (assets.length === 0) return <Empty icon={IconPhoto} title={t.none} hint={t.noneHint} />;
  const bytes = assets.reduce((sum, { size }) => sum + size, 0);
  return (
    <>
      <Group px={3} gap="xs">
        <SearchInput
          w={{ base: '100%', md: 260 }}
          label={common.searchFiles}
          onSearch={setSearch}
        />
        <Text size="sm" c="dimmed" flex={1}>
          {common.fileCount(assets.length)} · {formatBytes(bytes)}
        </Text>
        <Button
          component="a"
          download
          href={exportUrl(template.id)}
          variant="default"
          leftSection={<IconDownload size={16} />}
        >
          {t.downloadAll}
        </Button>
      </Group>
      <AssetGrid
        source={template}
        assets={assets}
        search={search}
        onSelect={(asset) => setOpened(asset.path)}
      />
      {opened && <AssetDialog path={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function FilesPage(): ReactNode {
  const { template, canEdit } = useWorkspace();
  return (
    <>
      <Pane endless label={t.uploads} width={380} gap="sm">
        <UploadForm disabled={!canEdit} />
        <TransferList />
        <JobList />
      </Pane>
      <Stage pb={0}>
        <Loaded query={useAssets(template)}>{(assets) => <Library assets={assets} />}</Loaded>
      </Stage>
    </>
  );
}
