import { Alert, Code, Divider } from '@mantine/core';
import type { ReactNode } from 'react';
import { CredentialsForm } from './CredentialsForm';
import { Entrance } from './Entrance';
import { SignOnButton } from './SignOnButton';
import { t } from './text';

interface SignInPageProps {
  needsAdmin: boolean;
  ways: { single_sign_on: boolean; password: boolean };
}

export function SignInPage({ needsAdmin, ways }: SignInPageProps): ReactNode {
  return (
    <Entrance title={t.signIn} hint={t.welcome}>
      {ways.single_sign_on && <SignOnButton />}
      {ways.single_sign_on && ways.password && <Divider label={t.orPassword} />}
      {needsAdmin && (
        <Alert role="note" p="sm">
          {t.needsLink}
          <Code block mt="xs" p={6} fz={11}>
            themekeep user create NAME --role admin
          </Code>
        </Alert>
      )}
      {ways.password && <CredentialsForm isSecondary={ways.single_sign_on} />}
    </Entrance>
  );
}
