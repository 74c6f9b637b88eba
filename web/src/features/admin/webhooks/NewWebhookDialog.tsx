import { Checkbox, Input, Stack, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import type { CreatedWebhook, EventType } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { FormDialog, ShownInForm } from '@/ui/FormDialog';
import { common } from '@/ui/text';
import { addWebhook } from './queries';
import { addressRuleText, eventText, t } from './text';

const EVENTS = Object.keys(eventText) as EventType[];

interface NewWebhookDialogProps {
  onAdded: (webhook: CreatedWebhook) => void;
  onClose: () => void;
}

export function NewWebhookDialog({ onAdded, onClose }: NewWebhookDialogProps): ReactNode {
  const [faults, setFaults] = useState<{ url?: string; events?: string }>({});
  const refuse = (found: typeof faults): never => {
    setFaults(found);
    throw new ShownInForm();
  };
  const add = async (field: (name: string) => string, headers: KeyHeader): Promise<void> => {
    const events = EVENTS.filter(field);
    if (events.length === 0) refuse({ events: t.noEvent });
    try {
      onAdded(await addWebhook(field('url').trim(), events, headers));
    } catch (error) {
      const fault = problemOf(error)?.errors?.find(({ path }) => path === '/url');
      if (fault) refuse({ url: addressRuleText[fault.rule ?? ''] ?? t.refusedAddress });
      throw error;
    }
  };
  return (
    <FormDialog
      title={t.newWebhook}
      submitLabel={common.create}
      describe={(error) => problemOf(error)?.code === 'wrong_state' && t.tooMany}
      action={add}
      onClose={onClose}
    >
      <TextInput
        required
        data-autofocus
        name="url"
        inputMode="url"
        autoComplete="off"
        spellCheck={false}
        label={t.address}
        placeholder="https://app.example/hooks/themekeep"
        error={faults.url}
        errorProps={{ role: 'alert' }}
        onChange={() => setFaults({})}
      />
      <Input.Wrapper
        label={t.events}
        labelElement="div"
        error={faults.events}
        errorProps={{ role: 'alert' }}
      >
        <Stack role="group" aria-label={t.events} gap="xs" my={6}>
          {EVENTS.map((event) => (
            <Checkbox
              key={event}
              name={event}
              label={event}
              description={eventText[event]}
              onChange={() => setFaults({})}
            />
          ))}
        </Stack>
      </Input.Wrapper>
    </FormDialog>
  );
}
