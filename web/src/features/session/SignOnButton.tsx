import { Alert, Button, Text } from '@mantine/core';
import { IconBuilding } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { useStore } from '@/lib/store';
import { describeFailure, leaveForProvider, signOnFailure, type SignOnFailure } from './signOn';
import { t } from './text';

function Failure({ error, said }: SignOnFailure): ReactNode {
  const { title, message } = describeFailure(error);
  return (
    <Alert color="red" p="sm" title={title}>
      {message}
      {said && (
        <Text size="sm" mt={4} lineClamp={6} style={{ overflowWrap: 'anywhere' }}>
          {t.providerSaid(said)}
        </Text>
      )}
    </Alert>
  );
}

/** With why the last attempt failed. */
export function SignOnButton(): ReactNode {
  const failure = useStore(signOnFailure);
  const leave = useMutation({ mutationFn: leaveForProvider });
  return (
    <>
      {failure && !leave.isPending && <Failure {...failure} />}
      <Button
        leftSection={<IconBuilding size={17} />}
        loading={leave.isPending}
        autoFocus
        onClick={() => leave.mutate()}
      >
        {t.signOn}
      </Button>
    </>
  );
}

/** For a signed-in page, so that an old failure does not greet the next sign-out. */
export function ForgetSignOnFailure(): ReactNode {
  useEffect(() => signOnFailure.set(undefined), []);
  return null;
}
