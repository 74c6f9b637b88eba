import { Box, Button, Stack } from '@mantine/core';
import { IconMinus, IconPlus } from '@tabler/icons-react';
import { use, type ReactNode } from 'react';
import { hexesOf, hexOf } from '@/lib/color';
import { NO_SHADES, withShades } from '@/lib/shades';
import { IconButton } from '@/ui/IconButton';
import { ColorsContext } from '../colors/colorsContext';
import { t } from '../text';
import { ColorControl } from './ColorControl';
import { textOf, type ControlProps } from './control';
import { spellColor } from './typing';

const FIRST_GRADIENT = ['#DCEBFF', '#FDEEF0'];

/** A list of colours, such as a gradient's. The server merges it as one value. */
export function ColorsControl(props: ControlProps): ReactNode {
  const { id, path, schema, value, inherited, title, disabled, errorId, onChange } = props;
  const colors = [value, inherited].find(Array.isArray)?.map(textOf) ?? [];
  const canRemove = !disabled && colors.length > (schema.limit('minItems') ?? 0);
  const canAdd = colors.length < (schema.limit('maxItems') ?? Infinity);
  const valid = hexesOf(withShades(use(ColorsContext)?.shades ?? NO_SHADES, path, colors));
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
          path={`${path}/${index}`}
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
