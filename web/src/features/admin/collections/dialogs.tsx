import { Anchor, Checkbox, Group, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { problemOf } from '@/api/problem';
import type { Collection } from '@/api/types';
import { FormDialog } from '@/ui/FormDialog';
import { slugTyping } from '@/ui/slugTyping';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useShownFacts } from '@/ui/useShownFacts';
import { RoleBadges } from '../grants/GrantBadges';
import {
  AlreadyExists,
  createCollection,
  deleteCollection,
  grantsOn,
  loadHolders,
  setReview,
} from './queries';
import { t } from './text';

interface DialogProps {
  /** As it was when the dialog opened. */
  collection: Collection;
  onClose: () => void;
}

export function NewCollectionDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <FormDialog
      title={t.newCollection}
      submitLabel={common.create}
      action={(field) => createCollection(field('name'), field('review') !== '')}
      describe={(error) => error instanceof AlreadyExists && t.exists}
      onClose={onClose}
    >
      <TextInput
        required
        data-autofocus
        name="name"
        label={common.name}
        description={t.nameHint}
        maxLength={64}
        {...slugTyping}
      />
      <Checkbox name="review" label={t.requireReview} description={t.reviewHint} />
    </FormDialog>
  );
}

export function ReviewDialog({ collection, onClose }: DialogProps): ReactNode {
  const { name, require_review: isOn } = collection;
  const label = isOn ? t.switchOff : t.switchOn;
  return (
    <FormDialog
      danger={isOn}
      title={`${label} · ${name}`}
      submitLabel={label}
      action={() => setReview(name, !isOn)}
      onClose={onClose}
    >
      {isOn ? t.switchOffHint : `${t.reviewHint} ${t.switchOnHint}`}
    </FormDialog>
  );
}

export function DeleteDialog({ collection: { name, templates }, onClose }: DialogProps): ReactNode {
  const { query, confirm } = useShownFacts(async () => grantsOn(name, await loadHolders()));
  const isInUse = (error: unknown): boolean => problemOf(error)?.status === 409;
  const toTrash = (
    <Anchor inherit component={Link} to={`/?show=trash&collection=${name}`}>
      {t.seeTrash}
    </Anchor>
  );
  return (
    <FormDialog
      danger
      title={t.deleteOf(name)}
      submitLabel={t.delete}
      disabled={templates > 0 || !query.data}
      action={() => confirm().then(() => deleteCollection(name))}
      describe={(error) => isInUse(error) && t.stillInUse}
      explain={(error) => isInUse(error) && toTrash}
      onClose={onClose}
    >
      {templates > 0 ? (
        t.hasTemplates(templates)
      ) : (
        <Loaded query={query}>
          {(roles) => (
            <>
              <Text inherit>{roles.length > 0 ? t.grantsGo : t.noGrantsGo}</Text>
              <Group gap={4}>
                <RoleBadges roles={roles} />
              </Group>
            </>
          )}
        </Loaded>
      )}
    </FormDialog>
  );
}
