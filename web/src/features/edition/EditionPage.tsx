import { Alert, Box, Button, Group, Text, Title } from '@mantine/core';
import { IconPlus, IconShieldLock, IconTicket, IconTrash } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useRights } from '@/api/rights';
import { formatExactTime } from '@/lib/format';
import { Pane } from '@/ui/Pane';
import { RoomCount } from '@/ui/RoomCount';
import { Empty, Loaded } from '@/ui/states';
import { useWorkspace } from '@/ui/workspace';
import { Claims } from './Claims';
import classes from './edition.module.css';
import { EditionDialog } from './EditionDialog';
import { useSale, type Sale } from './queries';
import { RemoveDialog } from './RemoveDialog';
import { SaleStatus } from './SaleStatus';
import { TermList } from './TermList';
import { t } from './text';

function NoEdition({ id, onMake }: { id: string; onMake: () => void }): ReactNode {
  const isPublisher = useRights().hasIn(useWorkspace().template.collection, 'publisher');
  return (
    <Empty icon={IconTicket} title={t.noEdition} hint={t.noEditionHint}>
      <Box maw={400} ta="start" mb={6}>
        <RoomCount id={id} hint={t.roomsKeepIt} />
      </Box>
      {isPublisher ? (
        <Button leftSection={<IconPlus size={17} />} onClick={onMake}>
          {t.make}
        </Button>
      ) : (
        <Text size="sm">{t.needsPublisher}</Text>
      )}
    </Empty>
  );
}

interface EditionProps {
  id: string;
  sale: Sale;
  /** The last attempt to read it failed. */
  isStale: boolean;
  onChange: () => void;
  onRemove: () => void;
}

function Edition({ id, sale, isStale, onChange, onRemove }: EditionProps): ReactNode {
  const isPublisher = useRights().hasIn(useWorkspace().template.collection, 'publisher');
  return (
    <>
      <Pane label={t.edition} width={360}>
        <Title order={2} size="h4">
          {t.edition}
        </Title>
        {isStale && (
          <Alert p="xs" color="orange">
            {t.asOf(formatExactTime(new Date(sale.readAt).toISOString()))}
          </Alert>
        )}
        <SaleStatus sale={sale} />
        <TermList terms={sale} />
        {isPublisher && (
          <Group gap="xs">
            <Button onClick={onChange}>{t.change}</Button>
            {sale.claimed === 0 && (
              <Button variant="default" onClick={onRemove}>
                {t.remove}
              </Button>
            )}
          </Group>
        )}
      </Pane>
      <div className={classes.claims}>
        {isPublisher ? (
          <Claims id={id} claimed={sale.claimed} />
        ) : (
          <Empty icon={IconShieldLock} color="gray" title={t.needsPublisher} />
        )}
      </div>
    </>
  );
}

function OpenEdition({ id }: { id: string }): ReactNode {
  const query = useSale(id);
  // Each dialog has the edition as it was when it opened, and outlasts a colleague's removing it.
  const [edited, setEdited] = useState<Sale | null>();
  const [removed, setRemoved] = useState<Sale>();
  return (
    <>
      <Loaded query={query}>
        {(sale) =>
          sale ? (
            <Edition
              id={id}
              sale={sale}
              isStale={query.isError}
              onChange={() => setEdited(sale)}
              onRemove={() => setRemoved(sale)}
            />
          ) : (
            <NoEdition id={id} onMake={() => setEdited(null)} />
          )
        }
      </Loaded>
      {edited !== undefined && (
        <EditionDialog id={id} sale={edited} onClose={() => setEdited(undefined)} />
      )}
      {removed && <RemoveDialog id={id} sale={removed} onClose={() => setRemoved(undefined)} />}
    </>
  );
}

export function EditionPage(): ReactNode {
  const { template, trashed } = useWorkspace();
  if (trashed) return <Empty icon={IconTrash} color="gray" title={t.trashed} />;
  return <OpenEdition id={template.id} />;
}
