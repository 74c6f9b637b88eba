import { useState, type SyntheticEvent } from 'react';
import { equal } from '@/lib/json';
import { textOf, type ControlProps } from './control';
import { asInTextBox } from './typing';

type TextEvent = SyntheticEvent<HTMLInputElement | HTMLTextAreaElement>;

interface TypedText {
  value: string;
  onChange: (event: TextEvent) => void;
  onInput: (event: TextEvent) => void;
  onBlur: () => void;
}

/** An input's props, which leave its text as it was typed for as long as that means the value. */
export function useTypedText(control: ControlProps, read: (typed: string) => unknown): TypedText {
  const [typed, setTyped] = useState<string>();
  const isCurrent = typed !== undefined && equal(read(typed), control.value);
  const text = isCurrent ? typed : asInTextBox(textOf(control.value));
  const type = ({ currentTarget }: TextEvent): void => {
    setTyped(currentTarget.value);
    control.onChange(read(currentTarget.value));
  };
  return {
    value: text,
    onChange: type,
    // Pasting the same text is no change to React, but the server may have another value by now.
    onInput: (event) => event.currentTarget.value === text && type(event),
    onBlur: () => setTyped(undefined),
  };
}
