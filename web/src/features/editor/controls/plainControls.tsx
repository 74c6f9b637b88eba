import { Group, NativeSelect, Slider, Switch, Textarea, TextInput } from '@mantine/core';
import type { KeyboardEvent, ReactNode } from 'react';
import { numberOf } from '@/lib/numbers';
import { schemaText } from '@/ui/schemaText';
import { common } from '@/ui/text';
import { inputProps, textOf, type ControlProps } from './control';
import { readNumber, readText } from './typing';
import { useTypedText } from './useTypedText';

const MAX_ROWS = 8;
/** A wider range only says how the number is stored. */
const MAX_SLIDER_RANGE = 1e9;

export function TextControl(props: ControlProps): ReactNode {
  const text = useTypedText(props, (typed) => readText(typed, textOf(props.value)));
  // Most texts are one line, and Enter out of habit must not add a break to them.
  const keepToOneLine = (event: KeyboardEvent): void => {
    const isPlainEnter = event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing;
    if (isPlainEnter && !text.value.includes('\n')) event.preventDefault();
  };
  return (
    <Textarea
      {...inputProps(props)}
      {...text}
      autosize
      maxRows={MAX_ROWS}
      placeholder={textOf(props.inherited) || common.notSet}
      onKeyDown={keepToOneLine}
    />
  );
}

export function NumberControl(props: ControlProps): ReactNode {
  const { schema, value, inherited, title, disabled, onChange } = props;
  const text = useTypedText(props, (typed) => readNumber(typed, schema));
  const [min, max] = [schema.limit('minimum'), schema.limit('maximum')];
  const hasRange = min !== undefined && max !== undefined && max - min <= MAX_SLIDER_RANGE;
  const placeholder = textOf(inherited) || '–';
  const digits = Math.max((text.value || placeholder).length, 3);
  return (
    <Group gap={8}>
      <TextInput
        {...inputProps(props)}
        {...text}
        autoComplete="off"
        // A phone's number pad has no minus.
        inputMode={min !== undefined && min >= 0 ? 'decimal' : 'text'}
        flex={hasRange ? `0 1 calc(${digits}ch + 28px)` : 1}
        placeholder={placeholder}
      />
      {hasRange && (
        <Slider
          flex="1 0 70px"
          size="sm"
          label={null}
          thumbLabel={title}
          min={min}
          max={max}
          step={schema.isInteger || max - min > 10 ? 1 : (max - min) / 100}
          disabled={disabled}
          value={numberOf(value) ?? numberOf(inherited) ?? min}
          onChange={onChange}
        />
      )}
    </Group>
  );
}

export function ChoiceControl(props: ControlProps): ReactNode {
  const choices = props.schema.choices.map((value) => ({ value, label: schemaText(value) }));
  return (
    <NativeSelect
      {...inputProps(props)}
      data={[{ value: '', label: common.notSet }, ...choices]}
      value={textOf(props.value)}
      onChange={(event) => props.onChange(event.target.value || undefined)}
    />
  );
}

export function SwitchControl(props: ControlProps): ReactNode {
  return (
    <Switch
      {...inputProps(props)}
      checked={(props.value ?? props.inherited) === true}
      onChange={(event) => props.onChange(event.target.checked)}
    />
  );
}
