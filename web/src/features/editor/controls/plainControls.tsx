import { Group, NativeSelect, NumberInput, Slider, Switch, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { parseNumber } from '@/lib/json';
import { schemaText } from '@/ui/schemaText';
import { common } from '@/ui/text';
import { inputProps, textOf, type ControlProps } from './control';

export function TextControl(props: ControlProps): ReactNode {
  return (
    <TextInput
      {...inputProps(props)}
      value={textOf(props.value)}
      placeholder={textOf(props.inherited) || common.notSet}
      onChange={(event) => props.onChange(event.target.value || undefined)}
    />
  );
}

export function NumberControl(props: ControlProps): ReactNode {
  const { schema, value, inherited, title, disabled, onChange } = props;
  const [min, max] = [schema.limit('minimum'), schema.limit('maximum')];
  const hasRange = min !== undefined && max !== undefined;
  const type = (typed: number | string): void => {
    if (typed === '') return onChange(undefined);
    const number = parseNumber(String(typed));
    if (number !== undefined) onChange(number);
  };
  return (
    <Group gap={8} wrap="nowrap">
      <NumberInput
        {...inputProps(props)}
        hideControls
        // Trimming would pass a large integer through a double.
        trimLeadingZeroesOnBlur={false}
        flex={hasRange ? '0 0 60px' : 1}
        allowDecimal={!schema.isInteger}
        value={typeof value === 'number' ? value : textOf(value)}
        placeholder={textOf(inherited) || '–'}
        onChange={type}
      />
      {hasRange && (
        <Slider
          flex={1}
          size="sm"
          label={null}
          thumbLabel={title}
          min={min}
          max={max}
          step={schema.isInteger || max - min > 10 ? 1 : (max - min) / 100}
          disabled={disabled}
          value={[value, inherited].find((each) => typeof each === 'number') ?? min}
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
