import { Anchor, Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { IconSend, IconWebhookOff } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { isGone } from '@/api/problem';
import type { Delivery, Webhook } from '@/api/types';
import { formatExactTime } from '@/lib/format';
import { Listing } from '@/ui/Listing';
import { Empty, Loaded } from '@/ui/states';
import { useUrlFilter } from '@/ui/useUrlFilter';
import { t as admin } from '../text';
import { DeliveryState, LastAnswer } from './deliveryCells';
import { Health } from './Health';
import { PayloadDialog } from './PayloadDialog';
import { deliveriesQuery, useWebhook } from './queries';
import { ResendButton } from './ResendButton';
import { deliveryStateText, t } from './text';

const STATES = Object.keys(deliveryStateText) as Delivery['state'][];

function DeliveryList({ webhook }: { webhook: Webhook }): ReactNode {
  const [filter, setFilter] = useUrlFilter('state');
  const state = STATES.find((each) => each === filter);
  const [opened, setOpened] = useState<Delivery>();
  const states = STATES.map((value) => ({ value, label: deliveryStateText[value] }));
  const actions = (delivery: Delivery): ReactNode => (
    <Group gap={6} wrap="nowrap">
      <Button size="xs" variant="default" onClick={() => setOpened(delivery)}>
        {t.payload}
      </Button>
      <ResendButton webhook={webhook.id} delivery={delivery.id} />
    </Group>
  );
  return (
    <>
      <Listing
        title={t.deliveries}
        hint={t.deliveriesHint}
        action={
          <NativeSelect
            aria-label={admin.state}
            data={[{ value: '', label: t.anyState }, ...states]}
            value={state ?? ''}
            onChange={(event) => setFilter(event.target.value)}
          />
        }
        query={deliveriesQuery(webhook.id, state)}
        empty={{ icon: IconSend, title: state ? t.noneInState : t.noDeliveries }}
        keyOf={({ id }) => id}
        columns={[
          [
            t.event,
            ({ type, created_at }) => (
              <>
                <b>{type}</b>
                <Text size="xs" c="dimmed">
                  {formatExactTime(created_at)}
                </Text>
              </>
            ),
          ],
          [admin.state, (delivery) => <DeliveryState delivery={delivery} />],
          [t.lastAnswer, (delivery) => <LastAnswer delivery={delivery} />],
          [admin.actions, actions],
        ]}
      />
      {opened && <PayloadDialog delivery={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}

export function Deliveries(): ReactNode {
  const query = useWebhook(useParams().id ?? '');
  const page = (webhook: Webhook): ReactNode => (
    <>
      <Stack className="panel" p="md" gap="xs">
        <Text fw={600} style={{ overflowWrap: 'anywhere' }}>
          {webhook.url}
        </Text>
        <Health webhook={webhook} />
        {webhook.dropped > 0 && <Text size="sm">{t.droppedHint}</Text>}
      </Stack>
      <DeliveryList webhook={webhook} />
    </>
  );
  return (
    <Stack>
      <Anchor size="sm" w="fit-content" component={Link} to="/admin/webhooks">
        {t.allWebhooks}
      </Anchor>
      {isGone(query.error) ? (
        <Empty icon={IconWebhookOff} color="gray" title={t.deleted} />
      ) : (
        <Loaded query={query}>{page}</Loaded>
      )}
    </Stack>
  );
}
