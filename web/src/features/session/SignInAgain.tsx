import { Box, Button } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useSession, useTakesPasswords } from '@/api/session';
import { Banner } from '@/ui/Banner';
import { CredentialsForm } from './CredentialsForm';
import { signOnInAnotherTab } from './signOn';
import { t } from './text';

/** Comes up below a page whose sign-in has ended, which goes on taking what is typed. */
export function SignInAgain(): ReactNode {
  const session = useSession().data;
  // It may have ended because passwords were turned off.
  const takesPasswords = useTakesPasswords(!!session?.hasLapsed);
  if (!session?.hasLapsed) return null;
  const byPassword = session.has_password && takesPasswords !== false;
  return (
    <Box pos="sticky" bottom={0} bg="var(--mantine-color-body)" style={{ zIndex: 10 }}>
      <Banner icon={IconKey} color="orange" message={t.lapsed}>
        {!byPassword && (
          <Button size="compact-sm" onClick={signOnInAnotherTab}>
            {t.signOnAside}
          </Button>
        )}
      </Banner>
      {byPassword && (
        <Box p="sm" pt={6}>
          <CredentialsForm returning={session.name} />
        </Box>
      )}
    </Box>
  );
}
