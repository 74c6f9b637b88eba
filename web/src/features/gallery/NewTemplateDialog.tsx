import {
  FileInput,
  Group,
  NativeSelect,
  Radio,
  SegmentedControl,
  SimpleGrid,
  Text,
  TextInput,
} from '@mantine/core';
import { IconFileZip } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { api, body } from '@/api/client';
import { asObject } from '@/lib/json';
import { FormDialog } from '@/ui/FormDialog';
import { Thumbnail } from '@/ui/preview/Thumbnail';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import classes from './gallery.module.css';
import { starterText, t } from './text';
import { useCreateTemplate } from './useCreateTemplate';

const ORIGINS = ['starter', 'zip', 'blank'] as const;
const NO_FILES = { id: '', assets_revision: 0 };

function StarterChoice(props: { value: string; onChange: (name: string) => void }): ReactNode {
  const starters = useQuery({ queryKey: ['starters'], queryFn: () => body(api.GET('/starters')) });
  return (
    <Loaded query={starters}>
      {({ items }) => (
        <Radio.Group aria-label={t.starter} {...props}>
          <SimpleGrid cols={3} spacing="sm">
            {items.map(({ name, config }) => (
              <Radio.Card key={name} value={name} className={classes.starter}>
                <div className={classes.picture}>
                  <Thumbnail config={asObject(config)} source={NO_FILES} />
                </div>
                <Group gap="xs" p="xs">
                  <Radio.Indicator size="xs" />
                  <Text size="sm" fw={550}>
                    {starterText[name] ?? name}
                  </Text>
                </Group>
              </Radio.Card>
            ))}
          </SimpleGrid>
        </Radio.Group>
      )}
    </Loaded>
  );
}

function SchemaChoice(): ReactNode {
  const schemas = useQuery({ queryKey: ['schemas'], queryFn: () => body(api.GET('/schemas')) });
  const names = new Set([
    'chat-room',
    'any',
    ...(schemas.data?.items.map(({ name }) => name) ?? []),
  ]);
  return (
    <NativeSelect name="schema" label={t.schema} description={t.schemaHint} data={[...names]} />
  );
}

export function NewTemplateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const create = useCreateTemplate();
  const [origin, setOrigin] = useState<(typeof ORIGINS)[number]>('starter');
  const [starter, setStarter] = useState('light');
  const [zip, setZip] = useState<File | null>(null);
  const submit = (field: (name: string) => string): Promise<void> => {
    const name = field('name');
    if (origin === 'starter') return create({ name, starter });
    return create({ name, schema: field('schema') }, origin === 'zip' && zip ? zip : undefined);
  };
  return (
    <FormDialog
      size={640}
      title={t.newTemplate}
      submitLabel={common.create}
      disabled={origin === 'zip' && !zip}
      action={submit}
      onClose={onClose}
    >
      <TextInput data-autofocus required name="name" label={common.name} />
      <SegmentedControl
        aria-label={t.startFrom}
        value={origin}
        onChange={setOrigin}
        data={ORIGINS.map((value) => ({ value, label: t[value] }))}
      />
      {origin === 'zip' && (
        <FileInput
          accept=".zip"
          label={t.zipFile}
          description={t.zipHint}
          leftSection={<IconFileZip size={17} />}
          value={zip}
          onChange={setZip}
        />
      )}
      {origin === 'starter' ? (
        <StarterChoice value={starter} onChange={setStarter} />
      ) : (
        <SchemaChoice />
      )}
    </FormDialog>
  );
}
