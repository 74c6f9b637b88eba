import { Anchor, Button, Group, Switch, Text } from '@mantine/core';
import { IconFolders, IconPlus } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { DEFAULT_COLLECTION } from '@/api/collections';
import type { Collection } from '@/api/types';
import { Listing } from '@/ui/Listing';
import { ErrorAlert } from '@/ui/states';
import { common } from '@/ui/text';
import { RoleBadges } from '../grants/GrantBadges';
import { t as words } from '../text';
import { DeleteDialog, NewCollectionDialog, ReviewDialog } from './dialogs';
import { collections, grantsOn, useHolders } from './queries';
import { t } from './text';

export function Collections(): ReactNode {
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = (): void => setDialog(undefined);
  const holders = useHolders();
  const granted = ({ name }: Collection): ReactNode => {
    const roles = holders.data && grantsOn(name, holders.data);
    return roles?.length === 0 ? (
      <Text inherit c="dimmed">
        {t.nobody}
      </Text>
    ) : (
      <Group gap={4}>{roles && <RoleBadges roles={roles} />}</Group>
    );
  };
  return (
    <>
      <Listing
        title={t.collections}
        hint={t.hint}
        action={
          <Button
            leftSection={<IconPlus size={17} />}
            onClick={() => setDialog(<NewCollectionDialog onClose={onClose} />)}
          >
            {t.newCollection}
          </Button>
        }
        notice={!holders.data && <ErrorAlert error={holders.error} />}
        query={collections}
        empty={{ icon: IconFolders, title: t.collections }}
        keyOf={({ name }) => name}
        columns={[
          [
            common.name,
            ({ name }) => (
              <Anchor inherit fw={600} component={Link} to={`/?collection=${name}`}>
                {name}
              </Anchor>
            ),
          ],
          [common.templates, ({ templates }) => templates.toLocaleString('en')],
          [
            t.review,
            (collection) => (
              <Switch
                aria-label={t.reviewIn(collection.name)}
                checked={collection.require_review}
                onChange={() =>
                  setDialog(<ReviewDialog collection={collection} onClose={onClose} />)
                }
              />
            ),
          ],
          [t.granted, granted],
          [
            words.actions,
            (collection) =>
              collection.name !== DEFAULT_COLLECTION && (
                <Button
                  size="xs"
                  variant="default"
                  aria-label={t.deleteOf(collection.name)}
                  onClick={() =>
                    setDialog(<DeleteDialog collection={collection} onClose={onClose} />)
                  }
                >
                  {t.delete}
                </Button>
              ),
          ],
        ]}
      />
      {dialog}
    </>
  );
}
