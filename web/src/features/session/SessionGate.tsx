import { Alert, Code } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { api, body } from '@/api/client';
import { useSession } from '@/api/session';
import { Loaded } from '@/ui/states';
import { CredentialsForm } from './CredentialsForm';
import { Entrance } from './Entrance';
import { t } from './text';

function SignedOut(): ReactNode {
  const setup = useQuery({
    queryKey: ['setup'],
    queryFn: () => body(api.GET('/setup')),
    gcTime: 0,
  });
  const { pathname, hash } = useLocation();
  const token = pathname === '/setup' ? hash.slice(1) : '';

  const signIn = (needsAdmin: boolean): ReactNode => (
    <Entrance title={t.signIn} hint={t.welcome}>
      {needsAdmin && (
        <Alert role="note" p="sm">
          {t.needsLink}
          <Code block mt="xs" p={6} fz={11}>
            themekeep user create NAME --role admin
          </Code>
        </Alert>
      )}
      <CredentialsForm />
    </Entrance>
  );
  const createAdmin = (
    <Entrance title={t.setupTitle} hint={t.setupHint}>
      <CredentialsForm setupToken={token} />
    </Entrance>
  );
  return (
    <Loaded query={setup}>
      {({ needed }) => (needed && token ? createAdmin : signIn(needed))}
    </Loaded>
  );
}

/** Asks for a sign-in without changing the address, so the operator returns to where they were. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useSession()}>
      {(caller) => (caller ? <Fragment key={caller.id}>{children}</Fragment> : <SignedOut />)}
    </Loaded>
  );
}
