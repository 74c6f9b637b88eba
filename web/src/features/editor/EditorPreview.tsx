import { Group, Text } from '@mantine/core';
import { use, type ReactNode } from 'react';
import type { JsonObject } from '@/lib/json';
import { withoutDark, type Mode } from '@/lib/links';
import { Palette } from '@/ui/preview/Palette';
import { Phone } from '@/ui/preview/Phone';
import { useWorkspace } from '@/ui/workspace';
import { ColorsContext } from './colors/colorsContext';
import { useEditor } from './editorContext';
import { t } from './text';

interface EditorPreviewProps {
  config: JsonObject;
  mode: Mode;
  /** Absent while the theme is being tried as a room. */
  onPick?: (path: string) => void;
}

export function EditorPreview({ config, mode, onPick }: EditorPreviewProps): ReactNode {
  const { template, canEdit } = useWorkspace();
  const { pin } = useEditor().draft;
  const colors = use(ColorsContext);
  if (!colors) {
    return (
      <Group className="panel" w={320} maw="100%" h={320}>
        <Palette config={config} />
      </Group>
    );
  }
  return (
    <>
      <Phone
        {...colors.resolution}
        config={config}
        source={template}
        mode={mode}
        highlight={pin && withoutDark(pin.path)}
        onPick={onPick}
      />
      <Text size="xs" c="dimmed">
        {!onPick ? t.trialHint : canEdit ? t.clickHint : t.lookHint}
      </Text>
    </>
  );
}
