import { Button, Group, Text } from '@mantine/core';
import { IconPlus, IconWebhook } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { CreatedWebhook, Webhook } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { Listing } from '@/ui/Listing';
import { TimeAgo } from '@/ui/TimeAgo';
import { Secret } from '../Secret';
import { t as admin } from '../text';
import { Health } from './Health';
import { NewWebhookDialog } from './NewWebhookDialog';
import { deleteWebhook, webhooksQuery } from './queries';
import { t } from './text';

export function Webhooks(): ReactNode {
  const [dialog, setDialog] = useState<'new' | Webhook>();
  const [added, setAdded] = useState<CreatedWebhook>();
  const remove = async ({ id }: Webhook): Promise<void> => {
    await deleteWebhook(id);
    if (id === added?.id) setAdded(undefined);
  };
  const close = (): void => setDialog(undefined);
  const actions = (webhook: Webhook): ReactNode => (
    <Group gap={6} wrap="nowrap">
      <Button size="xs" variant="default" component={Link} to={webhook.id}>
        {t.deliveries}
      </Button>
      <Button size="xs" variant="default" onClick={() => setDialog(webhook)}>
        {t.delete}
      </Button>
    </Group>
  );
  return (
    <>
      <Listing
        title={t.webhooks}
        hint={t.webhooksHint}
        action={
          <Button leftSection={<IconPlus size={17} />} onClick={() => setDialog('new')}>
            {t.newWebhook}
          </Button>
        }
        notice={
          added && (
            <Secret
              title={t.copyNow}
              label={t.secret}
              hint={t.secretHint(added.url)}
              secret={added.secret}
            />
          )
        }
        query={webhooksQuery}
        empty={{ icon: IconWebhook, title: t.noWebhooks }}
        keyOf={({ id }) => id}
        columns={[
          [t.address, ({ url }) => <b>{url}</b>],
          [
            t.events,
            ({ events }) =>
              events.map((event) => (
                <Text key={event} inherit textWrap="nowrap">
                  {event}
                </Text>
              )),
          ],
          [t.health, (webhook) => <Health webhook={webhook} />],
          [
            admin.created,
            ({ created_at, author }) => (
              <>
                <TimeAgo time={created_at} /> · {author}
              </>
            ),
          ],
          [admin.actions, actions],
        ]}
      />
      {dialog === 'new' && <NewWebhookDialog onAdded={setAdded} onClose={close} />}
      {typeof dialog === 'object' && (
        <FormDialog
          danger
          title={t.deleteWebhook}
          submitLabel={t.delete}
          action={() => remove(dialog)}
          onClose={close}
        >
          <Text inherit fw={600} style={{ overflowWrap: 'anywhere' }}>
            {dialog.url}
          </Text>
          {t.deleteHint}
        </FormDialog>
      )}
    </>
  );
}
