import { Box, Button } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useSession } from '@/api/session';
import { Banner } from '@/ui/Banner';
import { CredentialsForm } from './CredentialsForm';
import { signOnInAnotherTab } from './signOn';
import { t } from './text';

/** Comes up below a page whose sign-in has ended, which goes on taking what is typed. */
export function SignInAgain(): ReactNode {
  const session = useSession().data;
  if (!session?.hasLapsed) return null;
  return (
    <Box pos="sticky" bottom={0} bg="var(--mantine-color-body)" style={{ zIndex: 10 }}>
      <Banner icon={IconKey} color="orange" message={t.lapsed}>
        {!session.has_password && (
          <Button size="compact-sm" onClick={signOnInAnotherTab}>
            {t.signOnAside}
          </Button>
        )}
      </Banner>
      {session.has_password && (
        <Box p="sm" pt={6}>
          <CredentialsForm returning={session.name} />
        </Box>
      )}
    </Box>
  );
}
