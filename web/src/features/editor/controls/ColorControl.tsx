import { Box, Button, ColorPicker, ColorSwatch, Popover, Stack, TextInput } from '@mantine/core';
import { IconMinus, IconPlus } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { colorsIn, hexesOf, hexOf } from '@/lib/color';
import type { Schema } from '@/lib/schema';
import { IconButton } from '@/ui/IconButton';
import { common } from '@/ui/text';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { inputProps, textOf, type ControlProps } from './control';
import { readColor, spellColor } from './typing';
import { useTypedText } from './useTypedText';

const SWATCHES_PER_ROW = 8;
const FIRST_GRADIENT = ['#DCEBFF', '#FDEEF0'];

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
  const swatches = colorsIn(useEditor().draft.head.config).slice(0, 2 * SWATCHES_PER_ROW);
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
  const { schema, value, inherited, title, disabled, end, onChange } = props;
  const text = useTypedText(props, (typed) => readColor(typed, schema));
  const [picking, setPicking] = useState(false);
  if (picking && disabled) setPicking(false);
  const color = hexOf(value) ?? hexOf(inherited);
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
      }}
      title={textOf(value)}
      leftSection={swatch}
      leftSectionPointerEvents="all"
      rightSection={end}
      {...text}
      placeholder={textOf(inherited) || common.notSet}
    />
  );
}

/** A list of colours, such as a gradient's. The server merges it as one value. */
export function ColorsControl(props: ControlProps): ReactNode {
  const { id, schema, value, inherited, title, disabled, errorId, onChange } = props;
  const colors = [value, inherited].find(Array.isArray)?.map(textOf) ?? [];
  const canRemove = !disabled && colors.length > (schema.limit('minItems') ?? 0);
  const canAdd = colors.length < (schema.limit('maxItems') ?? Infinity);
  const valid = hexesOf(colors);
  const item = schema.at('0');
  const first = FIRST_GRADIENT.map((color) => spellColor(color, item));
  return (
    <Stack gap={6}>
      {valid.length > 1 && (
        <Box h={14} bdrs={7} bd="1px solid #8884" bg={`linear-gradient(90deg, ${valid.join()})`} />
      )}
      {colors.map((color, index) => (
        <ColorControl
          {...props}
          key={index}
          schema={item}
          id={index === 0 ? id : `${id}-${index}`}
          title={`${title} ${index + 1}`}
          value={value === undefined ? undefined : color}
          inherited={value === undefined ? color : undefined}
          errorId={hexOf(color) && item.fitsPattern(color) ? undefined : errorId}
          onChange={(changed) => onChange(colors.with(index, textOf(changed)))}
          end={
            canRemove && (
              <IconButton
                size="sm"
                icon={IconMinus}
                label={t.removeColor(index + 1)}
                onClick={() => onChange(colors.toSpliced(index, 1))}
              />
            )
          }
        />
      ))}
      {canAdd && (
        <Button
          size="xs"
          variant="default"
          disabled={disabled}
          leftSection={<IconPlus size={14} />}
          onClick={() => onChange(colors.length > 0 ? [...colors, colors.at(-1)] : first)}
        >
          {t.addColor}
        </Button>
      )}
    </Stack>
  );
}
