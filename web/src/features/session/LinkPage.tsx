import { Alert, Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { api, body } from '@/api/client';
import { problemOf } from '@/api/problem';
import { switchSession } from '@/api/session';
import { ErrorAlert } from '@/ui/states';
import { Entrance } from './Entrance';
import { t } from './text';

/** For a link from the server's shell. It waits for a press, or a chat's preview would use it up. */
export function LinkPage(): ReactNode {
  const token = useLocation().hash.slice(1);
  const navigate = useNavigate();
  const submit = useMutation({
    mutationFn: () => body(api.POST('/session/link', { body: { token } })),
    onSuccess: (caller) => {
      switchSession(caller);
      return navigate('/', { replace: true });
    },
  });
  return (
    <Entrance title={t.signIn} hint={t.linkHint}>
      {problemOf(submit.error)?.code === 'forbidden' ? (
        <Alert color="red" p="sm">
          {t.usedLink}
        </Alert>
      ) : (
        <ErrorAlert error={submit.error} />
      )}
      <Button autoFocus loading={submit.isPending} onClick={() => submit.mutate()}>
        {t.signIn}
      </Button>
    </Entrance>
  );
}
