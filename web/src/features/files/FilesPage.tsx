import { Button, Checkbox, Group, Text } from '@mantine/core';
import { IconDownload, IconPhoto } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import { exportUrl, useAssets } from '@/api/templates';
import type { Asset } from '@/api/types';
import { formatBytes } from '@/lib/format';
import { AssetGrid } from '@/ui/AssetGrid';
import { OriginMark } from '@/ui/inheritance';
import { Pane, Stage } from '@/ui/Pane';
import { SearchInput } from '@/ui/SearchInput';
import { Empty, Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useWorkspace } from '@/ui/workspace';
import { AssetDialog } from './AssetDialog';
import { JobList } from './JobList';
import { RemovedFiles } from './RemovedFiles';
import { t } from './text';
import { TransferList } from './TransferList';
import { UploadForm } from './UploadForm';

function Library({ assets }: { assets: Asset[] }): ReactNode {
  const { template } = useWorkspace();
  const [search, setSearch] = useState('');
  const [opened, setOpened] = useState<string>();
  const [ownOnly, setOwnOnly] = useState(false);
  const { parent } = template;
  const own = useMemo(() => parent && new Set(parent.own), [parent]);
  const listed = useMemo(
    () => (own && ownOnly ? assets.filter(({ path }) => own.has(path)) : assets),
    [assets, own, ownOnly],
  );
  const mark = ({ path }: Asset): ReactNode =>
    own && <OriginMark origin={own.has(path) ? 'own' : 'inherited'} />;
  const removed = parent && <RemovedFiles parent={parent} assets={assets} search={search} />;
  if (assets.length === 0) {
    return (
      <>
        {removed}
        <Empty icon={IconPhoto} title={t.none} hint={t.noneHint} />
      </>
    );
  }
  const bytes = assets.reduce((sum, { size }) => sum + size, 0);
  return (
    <>
      <Group px={3} gap="xs">
        <SearchInput
          w={{ base: '100%', md: 260 }}
          label={common.searchFiles}
          onSearch={setSearch}
        />
        <Text size="sm" c="dimmed" flex="1 0 auto">
          {common.fileCount(assets.length)} · {formatBytes(bytes)}
        </Text>
        {parent && (
          <Checkbox label={t.ownOnly} checked={ownOnly} onChange={() => setOwnOnly(!ownOnly)} />
        )}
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
      {removed}
      <AssetGrid
        source={template}
        assets={listed}
        search={search}
        mark={mark}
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
