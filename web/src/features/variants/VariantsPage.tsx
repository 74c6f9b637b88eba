import { Button, Container, Group, Stack, Title } from '@mantine/core';
import { IconGitFork, IconPlus, IconRefresh, IconRocket } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useRights } from '@/api/rights';
import type { TemplateSummary } from '@/api/types';
import { useOwnEdits } from '@/ui/ownEdits';
import { Empty, Loaded } from '@/ui/states';
import { useWorkspace } from '@/ui/workspace';
import { AdoptDialog } from './AdoptDialog';
import { DetachDialog, NewVariantDialog } from './dialogs';
import { ParentPanel } from './ParentPanel';
import { isBehind, useVariants } from './queries';
import { t } from './text';
import { UpdateDialog } from './UpdateDialog';
import { VariantGrid } from './VariantGrid';
import classes from './variants.module.css';

/** `?new` opens it on the dialog that makes a variant. */
export function VariantsPage(): ReactNode {
  const { template, trashed } = useWorkspace();
  const { hasIn, hasSomewhere } = useRights();
  // Not `canEdit`: these write to the variants, which may be in another collection, and a hold on
  // the parent is not in their way.
  const canWrite = hasSomewhere('editor') && !trashed;
  const canPublish = hasIn(template.collection, 'publisher') && !trashed;
  const isSaving = useOwnEdits().status === 'saving';
  const query = useVariants(template.id);
  const variants = query.data ?? [];
  const canUpdate = canWrite && variants.some(({ collection }) => hasIn(collection, 'editor'));
  const [search, setSearch] = useSearchParams();
  const [dialog, setDialog] = useState<ReactNode>();
  const onClose = (): void => setDialog(undefined);
  const detach = (variant: TemplateSummary): void =>
    setDialog(<DetachDialog variant={variant} onClose={onClose} />);

  return (
    <div className={classes.page}>
      <Container size={1240}>
        <Stack>
          {template.parent && (
            <ParentPanel parent={template.parent} onDetach={() => detach(template)} />
          )}
          <Group gap="xs">
            <Title order={2} size="h3" flex="1 0 auto">
              {t.variants}
            </Title>
            {canWrite && (
              <>
                <Button
                  variant="default"
                  leftSection={<IconPlus size={16} />}
                  onClick={() => setDialog(<NewVariantDialog onClose={onClose} />)}
                >
                  {t.make}
                </Button>
                <Button
                  variant="default"
                  onClick={() => setDialog(<AdoptDialog onClose={onClose} />)}
                >
                  {t.adopt}
                </Button>
              </>
            )}
            {canUpdate && (
              <Button
                variant={variants.some((each) => isBehind(each, template)) ? 'filled' : 'default'}
                leftSection={<IconRefresh size={16} />}
                loading={isSaving}
                onClick={() => setDialog(<UpdateDialog onClose={onClose} />)}
              >
                {t.update}
              </Button>
            )}
            {canPublish && variants.length > 0 && (
              <Button
                variant="default"
                leftSection={<IconRocket size={16} />}
                component={Link}
                to={`/releases/new?parent=${template.id}`}
              >
                {t.publish}
              </Button>
            )}
          </Group>
          <Loaded query={query}>
            {() =>
              variants.length > 0 ? (
                <VariantGrid variants={variants} onDetach={detach} />
              ) : (
                <Group className="panel" h={300}>
                  <Empty icon={IconGitFork} title={t.none} hint={t.noneHint} />
                </Group>
              )
            }
          </Loaded>
        </Stack>
      </Container>
      {dialog}
      {canWrite && search.has('new') && (
        <NewVariantDialog onClose={() => setSearch({}, { replace: true })} />
      )}
    </div>
  );
}
