import { Checkbox, TextInput } from '@mantine/core';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { common } from './text';

const MIN_LENGTH = 10;

/** A form's `password`, typed twice. The form cannot be sent while the two differ. */
export function NewPassword({ label, first }: { label: string; first?: boolean }): ReactNode {
  const [password, setPassword] = useState('');
  const [repeated, setRepeated] = useState('');
  const [isShown, setIsShown] = useState(false);
  const repeat = useRef<HTMLInputElement>(null);
  useEffect(() => {
    repeat.current?.setCustomValidity(password === repeated ? '' : common.passwordsDiffer);
  }, [password, repeated]);

  const secret = {
    type: isShown ? 'text' : 'password',
    required: true,
    autoComplete: 'new-password',
    autoCapitalize: 'none',
    spellCheck: false,
  };
  return (
    <>
      <TextInput
        {...secret}
        data-autofocus={first}
        name="password"
        label={label}
        description={common.passwordRule}
        minLength={MIN_LENGTH}
        onChange={(event) => setPassword(event.target.value)}
      />
      <TextInput
        {...secret}
        ref={repeat}
        label={common.repeatPassword}
        error={!password.startsWith(repeated) && common.passwordsDiffer}
        onChange={(event) => setRepeated(event.target.value)}
      />
      <Checkbox
        size="xs"
        label={common.showPassword}
        onChange={(event) => setIsShown(event.target.checked)}
      />
    </>
  );
}
