import { Alert, Button, Group, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, body } from '@/api/client';
import { problemOf } from '@/api/problem';
import { switchSession } from '@/api/session';
import { fieldReader } from '@/ui/FormDialog';
import { NewPassword } from '@/ui/NewPassword';
import { ErrorAlert } from '@/ui/states';
import { common } from '@/ui/text';
import { t } from './text';

interface CredentialsFormProps {
  /** With it, the form makes the first admin. */
  setupToken?: string;
  /** Whose sign-in has lapsed. The form is then one row, and leaves the focus where it is. */
  returning?: string;
  /** Single sign-on stands above it, and has the focus. */
  isSecondary?: boolean;
}

export function CredentialsForm({
  setupToken: token,
  returning,
  isSecondary,
}: CredentialsFormProps): ReactNode {
  const submit = useMutation({
    mutationFn: (credentials: { name: string; password: string }) =>
      body(
        token
          ? api.POST('/setup', { body: { token, ...credentials } })
          : api.POST('/session', { body: credentials }),
      ),
    onSuccess: switchSession,
  });
  const code = problemOf(submit.error)?.code;
  const refusal = token
    ? code === 'forbidden' && t.staleLink
    : code === 'unauthenticated' && t.wrongPassword;
  const Layout = returning ? Group : Stack;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const field = fieldReader(event.currentTarget);
        submit.mutate({ name: field('name'), password: field('password') });
      }}
    >
      <Layout justify="center" align={returning ? 'end' : 'stretch'}>
        <TextInput
          name="name"
          label={t.userName}
          defaultValue={returning}
          autoComplete="username"
          autoCapitalize="none"
          required
          autoFocus={!returning && !isSecondary}
        />
        {token ? (
          <NewPassword label={common.password} />
        ) : (
          <TextInput
            type="password"
            name="password"
            label={common.password}
            required
            autoComplete="current-password"
          />
        )}
        {refusal ? (
          <Alert color="red" p="xs">
            {refusal}
          </Alert>
        ) : (
          <ErrorAlert error={submit.error} />
        )}
        <Button
          type="submit"
          mt="xs"
          variant={isSecondary ? 'default' : undefined}
          loading={submit.isPending}
        >
          {token ? t.setupSubmit : t.signIn}
        </Button>
      </Layout>
    </form>
  );
}
