import { Badge, Button, NativeSelect, TextInput } from '@mantine/core';
import { IconKey, IconPlus } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { api, body, pagedQuery, queryClient } from '@/api/client';
import type { Token } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { formatTime } from '@/lib/format';
import { FormDialog } from '@/ui/FormDialog';
import { Listing } from '@/ui/Listing';
import { common, roleText } from '@/ui/text';
import { TimeAgo, useNow } from '@/ui/TimeAgo';
import { actorText } from './actors';
import { GrantBadges } from './grants/GrantBadges';
import { t as grantText } from './grants/text';
import { useNewRights, type NewRights } from './grants/useNewRights';
import { Secret } from './Secret';
import { t } from './text';

const LIFETIMES_IN_DAYS = [7, 30, 90, 365];
const DAY_MS = 86_400_000;

const tokens = pagedQuery(['tokens'], (cursor) =>
  api.GET('/tokens', { params: { query: { cursor } } }),
);

interface Created {
  id: string;
  token: string;
}

async function createToken(
  field: (name: string) => string,
  rights: NewRights,
  headers: KeyHeader,
  now: number,
): Promise<Created> {
  const days = Number(field('days'));
  const expires_at = days ? new Date(now + days * DAY_MS).toISOString() : undefined;
  const request = { name: field('name'), expires_at, ...rights };
  const created = await body(api.POST('/tokens', { body: request, headers }));
  await queryClient.invalidateQueries({ queryKey: tokens.queryKey });
  return created;
}

async function revokeToken({ id }: Token): Promise<void> {
  await api.DELETE('/tokens/{id}', { params: { path: { id } } });
  await queryClient.invalidateQueries({ queryKey: tokens.queryKey });
}

function NewTokenDialog({
  onCreated,
  onClose,
}: {
  onCreated: (created: Created) => void;
  onClose: () => void;
}): ReactNode {
  // Fixed, so that sending the form again is the same request.
  const [now] = useState(Date.now);
  const [rights, rightsInputs] = useNewRights(true);
  const lifetimes = LIFETIMES_IN_DAYS.map((days) => ({
    value: String(days),
    label: t.inDays(days),
  }));
  return (
    <FormDialog
      title={t.newToken}
      submitLabel={common.create}
      action={(field, headers) => createToken(field, rights, headers, now).then(onCreated)}
      onClose={onClose}
    >
      <TextInput required data-autofocus name="name" label={common.name} autoComplete="off" />
      {rightsInputs}
      <NativeSelect
        name="days"
        label={t.expires}
        data={[{ value: '', label: t.never }, ...lifetimes]}
      />
    </FormDialog>
  );
}

function Expiry({ at }: { at: string }): ReactNode {
  const hasExpired = Date.parse(at) <= useNow();
  return (
    <>
      {hasExpired && (
        <Badge color="red" mr={6}>
          {t.expired}
        </Badge>
      )}
      {formatTime(at)}
    </>
  );
}

export function Tokens(): ReactNode {
  const [dialog, setDialog] = useState<'new' | Token>();
  const [created, setCreated] = useState<Created>();
  const revoke = async (token: Token): Promise<void> => {
    await revokeToken(token);
    if (token.id === created?.id) setCreated(undefined);
  };
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Listing
        title={t.tokens}
        hint={t.tokensHint}
        action={
          <Button leftSection={<IconPlus size={17} />} onClick={() => setDialog('new')}>
            {t.newToken}
          </Button>
        }
        notice={created && <Secret title={t.copyNow} label={t.newToken} secret={created.token} />}
        query={tokens}
        empty={{ icon: IconKey, title: t.noTokens }}
        keyOf={({ id }) => id}
        columns={[
          [common.name, ({ name }) => <b>{name}</b>],
          [t.role, ({ role }) => roleText[role]],
          [grantText.grants, (token) => <GrantBadges holder={token} />],
          [
            t.created,
            ({ created_at, created_by, created_by_id }) => (
              <>
                <TimeAgo time={created_at} />
                {created_by && ` · ${actorText(created_by, created_by_id)}`}
              </>
            ),
          ],
          [t.expires, ({ expires_at }) => (expires_at ? <Expiry at={expires_at} /> : t.never)],
          [
            t.actions,
            (token) => (
              <Button size="xs" variant="default" onClick={() => setDialog(token)}>
                {t.revoke}
              </Button>
            ),
          ],
        ]}
      />
      {dialog === 'new' && <NewTokenDialog onCreated={setCreated} onClose={close} />}
      {typeof dialog === 'object' && (
        <FormDialog
          danger
          title={t.revoke}
          submitLabel={t.revoke}
          action={() => revoke(dialog)}
          onClose={close}
        >
          {t.revokeHint(dialog.name)}
        </FormDialog>
      )}
    </>
  );
}
