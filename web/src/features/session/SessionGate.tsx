import { useQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { api, body } from '@/api/client';
import { useSession } from '@/api/session';
import { Loaded } from '@/ui/states';
import { CredentialsForm } from './CredentialsForm';
import { Entrance } from './Entrance';
import { SignInPage } from './SignInPage';
import { ForgetSignOnFailure } from './SignOnButton';
import { t } from './text';

function SignedOut(): ReactNode {
  const entrance = useQuery({
    queryKey: ['entrance'],
    queryFn: () => Promise.all([body(api.GET('/setup')), body(api.GET('/sign-on'))]),
    gcTime: 0,
  });
  const { pathname, hash } = useLocation();
  const token = pathname === '/setup' ? hash.slice(1) : '';

  const createAdmin = (
    <Entrance title={t.setupTitle} hint={t.setupHint}>
      <CredentialsForm setupToken={token} />
    </Entrance>
  );
  return (
    <Loaded query={entrance}>
      {([{ needed }, ways]) =>
        needed && token ? createAdmin : <SignInPage needsAdmin={needed} ways={ways} />
      }
    </Loaded>
  );
}

/** Asks for a sign-in without changing the address, so the operator returns to where they were. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useSession()}>
      {(caller) =>
        caller ? (
          <Fragment key={caller.id}>
            <ForgetSignOnFailure />
            {children}
          </Fragment>
        ) : (
          <SignedOut />
        )
      }
    </Loaded>
  );
}
