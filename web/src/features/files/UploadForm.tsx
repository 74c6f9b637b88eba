import { Autocomplete, Checkbox, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { IconCloudUpload } from '@tabler/icons-react';
import { fromEvent } from 'file-selector';
import { useMemo, useState, type ReactNode } from 'react';
import { useSession } from '@/api/session';
import { useAssets } from '@/api/templates';
import { sendBatch } from '@/api/transfers';
import { folderOf } from '@/lib/values';
import { useWorkspace } from '@/ui/workspace';
import { ChooseButton } from './ChooseButton';
import { batchesOf } from './drop';
import classes from './files.module.css';
import { t } from './text';
import { planUpload } from './uploadPlan';

type PickedFile = File & { relativePath?: string };

const MAX_SUGGESTED_FOLDERS = 50;

const ZIP_ENCODINGS = [
  { value: '', label: 'UTF-8' },
  { value: 'gbk', label: 'GBK' },
  { value: 'big5', label: 'Big5' },
  { value: 'shift_jis', label: 'Shift JIS' },
  { value: 'euc-kr', label: 'EUC-KR' },
  { value: 'windows-1252', label: 'Windows-1252' },
  { value: 'cp437', label: 'CP437 (DOS)' },
  { value: 'cp850', label: 'CP850 (DOS)' },
];

/** A file keeps its place in the folder that it came in. */
function pathOf(file: PickedFile): string {
  return (file.relativePath || file.webkitRelativePath || file.name).replace(/^\.?\//, '');
}

function useFolders(): string[] {
  const assets = useAssets(useWorkspace().template).data;
  return useMemo(() => {
    const folders = assets?.map(({ path }) => folderOf(path)).filter(Boolean) ?? [];
    return [...new Set(['icons/', 'animations/', ...folders])];
  }, [assets]);
}

/** Files may be dropped anywhere on the page, since a near miss would open them in the browser. */
export function UploadForm({ disabled }: { disabled: boolean }): ReactNode {
  const [opened] = useState(useWorkspace().template);
  const me = useSession().data;
  const folders = useFolders();
  const [dragging, setDragging] = useState(false);
  const [folder, setFolder] = useState('');
  const [encoding, setEncoding] = useState('');
  const [exclusive, setExclusive] = useState(false);

  const send = (picked: PickedFile[]): void => {
    if (picked.length === 0) return void notifications.show({ message: t.nothingDropped });
    if (!me) return;
    const files = picked.map((file) => ({ path: pathOf(file), file }));
    for (const dropped of batchesOf(files, folder)) {
      const batch = { ...dropped, exclusive, ...(dropped.content instanceof Blob && { encoding }) };
      void planUpload(batch, opened, me).then(sendBatch);
    }
  };

  useWindowEvent('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setDragging(!disabled);
  });
  useWindowEvent('dragleave', (event) => event.relatedTarget === null && setDragging(false));
  useWindowEvent('drop', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setDragging(false);
    if (!disabled)
      fromEvent(event).then(
        (files) => send(files as PickedFile[]),
        () => send([]),
      );
  });

  return (
    <Stack gap="sm">
      <div className={classes.dropZone} data-dragging={dragging || undefined}>
        <IconCloudUpload size={30} color="var(--mantine-color-brand-text)" />
        <Text fw={600} size="sm">
          {t.drop}
        </Text>
        <Text size="xs" c="dimmed">
          {t.dropHint}
        </Text>
        <Group gap="xs" mt="xs">
          <ChooseButton what="files" size="xs" disabled={disabled} onChoose={send}>
            {t.chooseFiles}
          </ChooseButton>
          <ChooseButton what="folder" size="xs" disabled={disabled} onChoose={send}>
            {t.chooseFolder}
          </ChooseButton>
        </Group>
      </div>
      <Group grow gap="xs">
        <Autocomplete
          size="xs"
          label={t.into}
          placeholder={t.topFolder}
          data={folders}
          limit={MAX_SUGGESTED_FOLDERS}
          value={folder}
          onChange={setFolder}
        />
        <NativeSelect
          size="xs"
          label={t.zipNames}
          data={ZIP_ENCODINGS}
          onChange={(event) => setEncoding(event.target.value)}
        />
      </Group>
      <Checkbox
        size="xs"
        label={t.exclusive}
        onChange={(event) => setExclusive(event.target.checked)}
      />
    </Stack>
  );
}
