import { Alert, Button, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import { MIN_PASSWORD_LENGTH, switchSession } from '@/api/session';
import type { Caller } from '@/api/types';
import { fieldReader } from '@/ui/FormDialog';
import { ErrorAlert } from '@/ui/states';
import { common } from '@/ui/text';
import { t } from './text';

interface CredentialsFormProps {
  isNewAccount?: boolean;
  signIn: (credentials: { name: string; password: string }) => Promise<Caller>;
}

export function CredentialsForm({ isNewAccount, signIn }: CredentialsFormProps): ReactNode {
  const submit = useMutation({ mutationFn: signIn, onSuccess: switchSession });
  const isWrong = !isNewAccount && problemOf(submit.error)?.code === 'unauthenticated';
  const passwordRules = isNewAccount
    ? {
        autoComplete: 'new-password',
        minLength: MIN_PASSWORD_LENGTH,
        description: common.passwordRule,
      }
    : { autoComplete: 'current-password' };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const field = fieldReader(event.currentTarget);
        submit.mutate({ name: field('name'), password: field('password') });
      }}
    >
      <Stack>
        <TextInput
          name="name"
          label={t.userName}
          autoComplete="username"
          autoCapitalize="none"
          required
          autoFocus
        />
        <TextInput
          type="password"
          name="password"
          label={common.password}
          required
          {...passwordRules}
        />
        {isWrong ? (
          <Alert color="red" p="sm">
            {t.wrongPassword}
          </Alert>
        ) : (
          <ErrorAlert error={submit.error} />
        )}
        <Button type="submit" mt="xs" loading={submit.isPending}>
          {isNewAccount ? t.setupSubmit : t.signIn}
        </Button>
      </Stack>
    </form>
  );
}
