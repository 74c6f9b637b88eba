import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useOnce } from '@/api/useOnce';
import { notifyDone, notifyError } from '@/ui/states';
import { resend } from './queries';
import { t } from './text';

interface ResendButtonProps {
  webhook: string;
  delivery: string;
}

export function ResendButton({ webhook, delivery }: ResendButtonProps): ReactNode {
  const once = useOnce();
  const { mutate, isPending } = useMutation({
    mutationFn: () => once(delivery, (headers) => resend(webhook, delivery, headers)),
    onSuccess: () => notifyDone(t.queuedAgain),
    onError: notifyError,
  });
  return (
    <Button size="xs" variant="default" loading={isPending} onClick={() => mutate()}>
      {t.resend}
    </Button>
  );
}
