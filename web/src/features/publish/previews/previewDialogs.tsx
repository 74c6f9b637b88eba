/** Making a preview link, and revoking one. */
import { NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, body, queryClient } from '@/api/client';
import { problemOf, unlessGone } from '@/api/problem';
import type { PreviewLink } from '@/api/types';
import type { KeyHeader } from '@/api/useOnce';
import { language } from '@/lib/language';
import { FormDialog } from '@/ui/FormDialog';
import { common } from '@/ui/text';
import { t } from './text';

const SECONDS_IN = { hour: 3600, day: 86_400 };
const LIFETIMES = [
  [1, 'hour'],
  [1, 'day'],
  [7, 'day'],
  [30, 'day'],
] as const;

export const previewsKey = (id: string): unknown[] => ['previews', id];

function refresh(id: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: previewsKey(id) });
}

function describe(error: unknown): string | false {
  const code = problemOf(error)?.code;
  return code === 'unknown_base' ? t.noSuchRevision : code === 'too_large' && t.tooMany;
}

interface MakeDialogProps {
  id: string;
  /** The one that is offered. */
  revision: number;
  onMade: (preview: PreviewLink) => void;
  onClose: () => void;
}

export function MakeDialog({ id, revision, onMade, onClose }: MakeDialogProps): ReactNode {
  const make = async (field: (name: string) => string, headers: KeyHeader): Promise<void> => {
    const wish = { revision: Number(field('revision')), ttl_seconds: Number(field('lifetime')) };
    const made = api.POST('/templates/{id}/previews', {
      params: { path: { id } },
      headers,
      body: wish,
    });
    onMade(await body(made).finally(() => refresh(id)));
  };
  const lifetimes = LIFETIMES.map(([count, unit]) => ({
    value: String(count * SECONDS_IN[unit]),
    label: count.toLocaleString(language.get(), { style: 'unit', unit, unitDisplay: 'long' }),
  }));
  return (
    <FormDialog
      staysOpen
      title={t.make}
      submitLabel={common.create}
      action={make}
      describe={describe}
      onClose={onClose}
    >
      <TextInput
        data-autofocus
        required
        type="number"
        min={1}
        name="revision"
        label={t.revision}
        defaultValue={revision}
      />
      <NativeSelect
        name="lifetime"
        label={t.lifetime}
        data={lifetimes}
        defaultValue={SECONDS_IN.day}
      />
    </FormDialog>
  );
}

interface RevokeDialogProps {
  id: string;
  preview: PreviewLink;
  onClose: () => void;
}

export function RevokeDialog({ id, preview, onClose }: RevokeDialogProps): ReactNode {
  const params = { path: { id, preview: preview.id } };
  const revoke = (_: unknown, headers: KeyHeader): Promise<unknown> =>
    api
      .DELETE('/templates/{id}/previews/{preview}', { params, headers })
      // It has expired, or a colleague has revoked it, which is all that was wanted.
      .catch(unlessGone)
      .finally(() => refresh(id));
  return (
    <FormDialog
      danger
      title={t.revokeTitle}
      submitLabel={t.revoke}
      action={revoke}
      onClose={onClose}
    >
      {t.revokeHint(preview.revision, preview.author)}
    </FormDialog>
  );
}
