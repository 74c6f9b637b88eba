import { ColorPicker, ColorSwatch, Group, Popover, TextInput } from '@mantine/core';
import { use, useMemo, useState, type ReactNode } from 'react';
import { colorsIn } from '@/lib/color';
import type { Schema } from '@/lib/schema';
import { colorAt, NO_SHADES } from '@/lib/shades';
import { common } from '@/ui/text';
import { ColorsContext } from '../colors/colorsContext';
import { LinkMenu } from '../colors/LinkMenu';
import { linkNote } from '../colors/linkNote';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { inputProps, textOf, type ControlProps } from './control';
import { readColor, spellColor } from './typing';
import { useTypedText } from './useTypedText';

const SWATCHES_PER_ROW = 8;

interface PickerProps {
  color: string;
  schema: Schema;
  onChange: (color: string) => void;
}

function Picker({ color, schema, onChange }: PickerProps): ReactNode {
  const hasOpacity = schema.fitsPattern('#00000080');
  const pick = (picked: string): void => {
    const opaque = picked.toUpperCase().replace(/^(#.{6})FF$/, '$1');
    onChange(spellColor(opaque, schema));
  };
  // From the saved config, so that the swatches hold still during a drag.
  const { config } = useEditor().draft.head;
  const swatches = useMemo(() => colorsIn(config).slice(0, 2 * SWATCHES_PER_ROW), [config]);
  return (
    <ColorPicker
      format={hasOpacity ? 'hexa' : 'hex'}
      size="md"
      value={color}
      swatches={swatches}
      swatchesPerRow={SWATCHES_PER_ROW}
      hueLabel={t.hue}
      saturationLabel={t.saturation}
      alphaLabel={t.opacity}
      onChange={pick}
    />
  );
}

export function ColorControl(props: ControlProps & { end?: ReactNode }): ReactNode {
  const { path, schema, value, inherited, title, disabled, end, onChange } = props;
  const text = useTypedText(props, (typed) => readColor(typed, schema));
  const [picking, setPicking] = useState(false);
  if (picking && disabled) setPicking(false);
  const colors = use(ColorsContext);
  const shades = colors?.shades ?? NO_SHADES;
  const color = colorAt(shades, path, value) ?? colorAt(shades, path, inherited);
  const canLink = colors !== undefined && schema.takesCssColor;
  const ends = Number(canLink) + Number(!!end);
  const swatch = (
    <Popover
      opened={picking}
      onChange={setPicking}
      shadow="md"
      position="bottom-start"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <ColorSwatch
          component="button"
          type="button"
          size={22}
          radius={5}
          color={color ?? 'transparent'}
          disabled={disabled}
          aria-label={t.pickColor(title)}
          style={{ cursor: 'pointer' }}
          onClick={() => setPicking(!picking)}
        />
      </Popover.Target>
      <Popover.Dropdown p="sm">
        <Picker color={color ?? '#FFFFFF'} schema={schema} onChange={onChange} />
      </Popover.Dropdown>
    </Popover>
  );
  return (
    <TextInput
      {...inputProps(props)}
      aria-label={title}
      autoComplete="off"
      spellCheck={false}
      styles={{
        input: {
          fontFamily: 'var(--mantine-font-family-monospace)',
          fontSize: 13,
          textOverflow: 'ellipsis',
        },
        description: { overflowWrap: 'anywhere' },
      }}
      title={textOf(value)}
      leftSection={swatch}
      leftSectionPointerEvents="all"
      rightSection={
        ends > 0 && (
          <Group gap={0} wrap="nowrap">
            {canLink && <LinkMenu {...props} colors={colors} />}
            {end}
          </Group>
        )
      }
      rightSectionWidth={22 * ends + 8}
      description={canLink && !props.errorId && linkNote(colors, path, value ?? inherited)}
      inputWrapperOrder={['input', 'description']}
      {...text}
      placeholder={textOf(inherited) || common.notSet}
    />
  );
}
