import { Button, Checkbox, FileButton, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { IconCloudUpload } from '@tabler/icons-react';
import { fromEvent } from 'file-selector';
import { useRef, useState, type ReactNode } from 'react';
import { sendBatch } from '@/api/transfers';
import { useWorkspace } from '@/ui/workspace';
import classes from './files.module.css';
import { t } from './text';
import { useUploadBase } from './uploadBase';

type PickedFile = File & { relativePath?: string };

/** React's types do not know this attribute. */
const FOLDER_INPUT: object = { webkitdirectory: '' };

const ZIP_ENCODINGS = [
  { value: '', label: 'UTF-8' },
  { value: 'gbk', label: 'GBK' },
  { value: 'big5', label: 'Big5' },
  { value: 'shift_jis', label: 'Shift JIS' },
  { value: 'euc-kr', label: 'EUC-KR' },
  { value: 'windows-1252', label: 'Windows-1252' },
];

/** A file keeps its place in the folder that it came in. One that came alone goes in `folder`. */
function pathOf(file: PickedFile, folder: string): string {
  const path = (file.relativePath || file.webkitRelativePath || file.name).replace(/^\.?\//, '');
  return path.includes('/') || /\.zip$/i.test(path) ? path : folder + path;
}

function ChooseButton(props: {
  label: string;
  folder?: boolean;
  disabled: boolean;
  onChoose: (files: File[]) => void;
}): ReactNode {
  const { label, folder, disabled, onChoose } = props;
  const reset = useRef<() => void>(null);
  const choose = (files: File[]): void => {
    onChoose(files);
    // Or the same files, mended, could not be chosen again.
    reset.current?.();
  };
  return (
    <FileButton
      multiple
      resetRef={reset}
      inputProps={folder ? FOLDER_INPUT : undefined}
      onChange={choose}
    >
      {(button) => (
        <Button {...button} size="xs" variant="default" disabled={disabled}>
          {label}
        </Button>
      )}
    </FileButton>
  );
}

/** Files may be dropped anywhere on the page, since a near miss would open them in the browser. */
export function UploadForm({ disabled }: { disabled: boolean }): ReactNode {
  const { template } = useWorkspace();
  const findBase = useUploadBase();
  const [dragging, setDragging] = useState(false);
  const [folder, setFolder] = useState('');
  const [encoding, setEncoding] = useState('');
  const [exclusive, setExclusive] = useState(false);

  const send = (picked: PickedFile[]): void => {
    if (picked.length === 0) return void notifications.show({ message: t.nothingDropped });
    const files = picked.map((file) => ({ path: pathOf(file, folder), file }));
    void findBase().then((base) =>
      sendBatch({ templateId: template.id, base, files, exclusive, encoding }),
    );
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
          <ChooseButton label={t.chooseFiles} disabled={disabled} onChoose={send} />
          <ChooseButton folder label={t.chooseFolder} disabled={disabled} onChoose={send} />
        </Group>
      </div>
      <Group grow gap="xs">
        <NativeSelect
          size="xs"
          label={t.into}
          data={[{ value: '', label: t.topFolder }, 'icons/', 'animations/']}
          onChange={(event) => setFolder(event.target.value)}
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
