import { Box, Button, ColorPicker, ColorSwatch, Popover, Stack, TextInput } from '@mantine/core';
import { IconMinus, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { colorsIn, isColor } from '@/lib/values';
import { IconButton } from '@/ui/IconButton';
import { common } from '@/ui/text';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { inputProps, textOf, type ControlProps } from './control';

const SWATCHES_PER_ROW = 8;
const FIRST_GRADIENT = ['#DCEBFF', '#FDEEF0'];

function Picker({
  color,
  onChange,
}: {
  color: string;
  onChange: (color: string) => void;
}): ReactNode {
  // From the saved config, so that the swatches hold still during a drag.
  const swatches = colorsIn(useEditor().draft.head.config).slice(0, 2 * SWATCHES_PER_ROW);
  return (
    <ColorPicker
      format="hexa"
      size="md"
      value={color}
      swatches={swatches}
      swatchesPerRow={SWATCHES_PER_ROW}
      hueLabel={t.hue}
      saturationLabel={t.saturation}
      alphaLabel={t.opacity}
      onChange={(picked) => onChange(picked.toUpperCase().replace(/^(#.{6})FF$/, '$1'))}
    />
  );
}

/** Design tools copy a colour without its hash. */
function withHash(typed: string): string {
  return /^([\da-f]{6}|[\da-f]{8})$/i.test(typed) ? `#${typed}` : typed;
}

export function ColorControl(props: ControlProps & { end?: ReactNode }): ReactNode {
  const { value, inherited, title, disabled, end, onChange } = props;
  const color = [value, inherited].find(isColor);
  const swatch = (
    <Popover shadow="md" position="bottom-start" trapFocus returnFocus>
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
        />
      </Popover.Target>
      <Popover.Dropdown p="sm">
        <Picker color={color ?? '#FFFFFF'} onChange={onChange} />
      </Popover.Dropdown>
    </Popover>
  );
  return (
    <TextInput
      {...inputProps(props)}
      aria-label={title}
      autoComplete="off"
      spellCheck={false}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 13 } }}
      leftSection={swatch}
      leftSectionPointerEvents="all"
      rightSection={end}
      value={textOf(value)}
      placeholder={textOf(inherited) || common.notSet}
      onChange={(event) => onChange(withHash(event.target.value.trim()) || undefined)}
    />
  );
}

/** A list of colours, such as a gradient's. The server merges it as one value. */
export function ColorsControl(props: ControlProps): ReactNode {
  const { id, schema, value, inherited, title, disabled, errorId, onChange } = props;
  const colors = [value, inherited].find(Array.isArray)?.map(textOf) ?? [];
  const canRemove = !disabled && colors.length > (schema.limit('minItems') ?? 0);
  const canAdd = colors.length < (schema.limit('maxItems') ?? Infinity);
  const valid = colors.filter(isColor);
  return (
    <Stack gap={6}>
      {valid.length > 1 && (
        <Box h={14} bdrs={7} bd="1px solid #8884" bg={`linear-gradient(90deg, ${valid.join()})`} />
      )}
      {colors.map((color, index) => (
        <ColorControl
          {...props}
          key={index}
          id={index === 0 ? id : `${id}-${index}`}
          title={`${title} ${index + 1}`}
          value={value === undefined ? undefined : color}
          inherited={value === undefined ? color : undefined}
          errorId={isColor(color) ? undefined : errorId}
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
          onClick={() => onChange(colors.length > 0 ? [...colors, colors.at(-1)] : FIRST_GRADIENT)}
        >
          {t.addColor}
        </Button>
      )}
    </Stack>
  );
}
