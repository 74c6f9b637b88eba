import { Group, SegmentedControl, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { contains } from '@/lib/pointer';
import type { Mode } from '@/ui/preview/look';
import { Palette } from '@/ui/preview/Palette';
import { ModeSwitch, Phone } from '@/ui/preview/Phone';
import { useWorkspace } from '@/ui/workspace';
import { merged } from './draft/draft';
import { useEditor } from './editorContext';
import classes from './EditorPage.module.css';
import { DARK, isSection, withoutDark } from './form/sections';
import { ThemeForm } from './form/ThemeForm';
import { JsonView } from './json/JsonView';
import { t } from './text';

export function EditorPage(): ReactNode {
  const { template, schema, canEdit } = useWorkspace();
  const { draft } = useEditor();
  const linked = useSearchParams()[0].get('field') ?? '';
  // An object, so that asking for the same field twice moves the focus twice.
  const [target, setTarget] = useState({ path: linked });
  const [mode, setMode] = useState<Mode>(contains(DARK, linked) ? 'dark' : 'light');
  const [wantsJson, setWantsJson] = useState(draft.unparsed !== undefined);

  const hasForm = isSection(schema);
  const formIsBarred = !hasForm || draft.unparsed !== undefined;
  const showsJson = wantsJson || formIsBarred;
  const config = merged(draft);
  const reveal = (path: string): void => {
    setWantsJson(formIsBarred);
    setTarget({ path });
  };

  return (
    <>
      <div className={classes.editor} data-wide={template.schema !== 'chat-room' || undefined}>
        {hasForm && (
          <div className={classes.toolbar}>
            <SegmentedControl
              size="xs"
              aria-label={t.view}
              value={showsJson ? 'json' : 'form'}
              onChange={(view) => setWantsJson(view === 'json')}
              data={[
                { value: 'form', label: t.form, disabled: formIsBarred },
                { value: 'json', label: t.json },
              ]}
            />
            {template.schema === 'chat-room' && <ModeSwitch value={mode} onChange={setMode} />}
          </div>
        )}
        {showsJson ? (
          <JsonView />
        ) : (
          <ThemeForm
            mode={mode}
            target={target}
            onTarget={reveal}
            onWantJson={() => setWantsJson(true)}
          />
        )}
      </div>
      <Stack
        className={`stage ${classes.preview}`}
        p="md"
        pb="xs"
        gap="xs"
        align="center"
        justify="center"
      >
        {template.schema === 'chat-room' ? (
          <>
            <Phone
              config={config}
              source={template}
              mode={mode}
              highlight={draft.pin && withoutDark(draft.pin.path)}
              onPick={reveal}
            />
            <Text size="xs" c="dimmed">
              {canEdit ? t.clickHint : t.lookHint}
            </Text>
          </>
        ) : (
          <Group className="panel" w={320} maw="100%" h={320}>
            <Palette config={config} />
          </Group>
        )}
      </Stack>
    </>
  );
}
