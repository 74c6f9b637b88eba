import {
  FileInput,
  Group,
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
import { problemOf } from '@/api/problem';
import { asObject } from '@/lib/json';
import { CollectionInput } from '@/ui/CollectionInput';
import { readConfig } from '@/ui/configText';
import { FieldErrorList } from '@/ui/FieldErrorList';
import { FormDialog } from '@/ui/FormDialog';
import { describeNaming, nameAndPlace, SlugInput } from '@/ui/Naming';
import { Thumbnail } from '@/ui/preview/Thumbnail';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useCreateTemplate } from '@/ui/useCreateTemplate';
import classes from './gallery.module.css';
import { SchemaChoice } from './SchemaChoice';
import { starterText, t } from './text';
import { useBlankStart } from './useBlankStart';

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
                  <Thumbnail schema="chat-room" config={asObject(config)} source={NO_FILES} />
                </div>
                <Group gap={6} p={8} wrap="nowrap">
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

interface NewTemplateDialogProps {
  /** The one that the gallery shows. */
  collection: string;
  onClose: () => void;
}

export function NewTemplateDialog({ collection, onClose }: NewTemplateDialogProps): ReactNode {
  const create = useCreateTemplate();
  const [origin, setOrigin] = useState<(typeof ORIGINS)[number]>('starter');
  const [starter, setStarter] = useState('light');
  const [zip, setZip] = useState<File | null>(null);
  const blank = useBlankStart();
  const [refused, setRefused] = useState(false);
  const { config } = readConfig(blank.text);
  const submit = (field: (name: string) => string): Promise<void> => {
    const naming = nameAndPlace(field);
    if (origin === 'starter') return create({ ...naming, starter });
    const created = create(
      { ...naming, schema: blank.name, config },
      origin === 'zip' && zip ? zip : undefined,
    );
    return created.catch((error: unknown) => {
      if (problemOf(error)?.errors) setRefused(true);
      throw error;
    });
  };
  const explain = (error: unknown): ReactNode =>
    blank.schema && <FieldErrorList error={error} schema={blank.schema} />;
  const isReady = origin === 'starter' || (blank.schema && config && (origin === 'blank' || zip));
  return (
    <FormDialog
      size={640}
      title={t.newTemplate}
      submitLabel={common.create}
      disabled={!isReady}
      describe={describeNaming}
      explain={explain}
      action={submit}
      onClose={onClose}
    >
      <TextInput data-autofocus required name="name" label={common.name} />
      <SlugInput />
      <CollectionInput suggested={collection} />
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
          placeholder={t.chooseZip}
          leftSection={<IconFileZip size={17} />}
          value={zip}
          onChange={setZip}
        />
      )}
      {origin === 'starter' ? (
        <StarterChoice value={starter} onChange={setStarter} />
      ) : (
        <SchemaChoice start={blank} refused={refused} />
      )}
    </FormDialog>
  );
}
