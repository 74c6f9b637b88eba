import { SegmentedControl, Stack } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { isChatRoom } from '@/api/templates';
import { modeOf } from '@/lib/links';
import { ModeSwitch } from '@/ui/preview/Phone';
import { useWorkspace } from '@/ui/workspace';
import { ColorsProvider } from './colors/ColorsProvider';
import { merged } from './draft/draft';
import { useEditor } from './editorContext';
import classes from './EditorPage.module.css';
import { EditorPreview } from './EditorPreview';
import { isSection } from './form/sections';
import { ThemeForm } from './form/ThemeForm';
import { OwnValues } from './inheritance/OwnValues';
import { JsonView } from './json/JsonView';
import { CUSTOMIZABLE } from './rooms/allowance';
import { TrialView } from './rooms/TrialView';
import { useTrial } from './rooms/useTrial';
import { t } from './text';

type View = 'form' | 'json' | 'room';

export function EditorPage(): ReactNode {
  const { template, schema } = useWorkspace();
  const { draft } = useEditor();
  const linked = useSearchParams()[0].get('field') ?? '';
  // An object, so that asking for the same field twice moves the focus twice.
  const [target, setTarget] = useState({ path: linked });
  const [mode, setMode] = useState(modeOf(linked));
  const [wanted, setWanted] = useState<View>(draft.unparsed === undefined ? 'form' : 'json');

  const hasRoom = isChatRoom(template);
  const hasForm = isSection(schema);
  const formIsBarred = !hasForm || draft.unparsed !== undefined;
  const view = formIsBarred ? 'json' : wanted;
  const theme = useMemo(() => merged(draft), [draft]);
  const trial = useTrial(theme);
  const config = view === 'room' ? trial.config : theme;
  const reveal = (path: string): void => {
    setWanted(formIsBarred ? 'json' : 'form');
    setTarget({ path });
  };

  return (
    <ColorsProvider config={config}>
      <div className={classes.editor} data-wide={!hasRoom || undefined}>
        {(hasForm || template.parent) && (
          <div className={classes.toolbar}>
            <SegmentedControl<View>
              size="xs"
              aria-label={t.view}
              value={view}
              onChange={setWanted}
              data={[
                { value: 'form', label: t.form, disabled: formIsBarred },
                { value: 'json', label: t.json },
                ...(hasRoom
                  ? [{ value: 'room' as const, label: t.asRoom, disabled: formIsBarred }]
                  : []),
              ]}
            />
            {template.parent && <OwnValues parent={template.parent} />}
            {hasRoom && <ModeSwitch value={mode} onChange={setMode} />}
          </div>
        )}

        {view === 'json' && <JsonView />}
        {view === 'room' && (
          <TrialView mode={mode} theme={theme} trial={trial} onAllow={() => reveal(CUSTOMIZABLE)} />
        )}
        {view === 'form' && (
          <ThemeForm
            mode={mode}
            target={target}
            onTarget={reveal}
            onWantJson={() => setWanted('json')}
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
        <EditorPreview config={config} mode={mode} onPick={view === 'room' ? undefined : reveal} />
      </Stack>
    </ColorsProvider>
  );
}
