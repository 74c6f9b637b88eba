import { Group, Stack, Text } from '@mantine/core';
import { IconTrash, IconTrashX } from '@tabler/icons-react';
import { memo, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useRights } from '@/api/rights';
import type { TemplateSummary } from '@/api/types';
import { IconButton } from '@/ui/IconButton';
import { TemplatePicture } from '@/ui/preview/TemplatePicture';
import { Empty } from '@/ui/states';
import { TimeAgo } from '@/ui/TimeAgo';
import { Badges, CollectionBadge } from './Badges';
import classes from './gallery.module.css';
import { PurgeDialog } from './PurgeDialog';
import { SelectBox } from './SelectionBar';
import { RestoreButton, TemplateMenu } from './TemplateActions';
import { t } from './text';
import type { OpenDialog } from './useTemplateDialog';

interface TemplateCardProps {
  template: TemplateSummary;
  openDialog: OpenDialog;
}

/** Each draws a chat room, which a keystroke in the search must not do again. */
export const TemplateCard = memo(function TemplateCard({
  template,
  openDialog,
}: TemplateCardProps): ReactNode {
  const canPurge = useRights().hasIn(template.collection, 'admin');
  const { id, name, updated_at, updated_by, trashed_at, trashed_by } = template;
  const trashing = trashed_by ? t.trashedBy(trashed_by) : t.trashed;
  const purge = (): void =>
    openDialog((close) => <PurgeDialog template={template} onClose={close} />);
  return (
    <article aria-label={name} className={`panel ${classes.card}`}>
      {!trashed_at && <SelectBox template={template} />}
      <div className={classes.picture}>
        {trashed_at ? (
          <Empty icon={IconTrash} color="gray" title="" />
        ) : (
          <TemplatePicture template={template} />
        )}
      </div>
      <Stack gap={8} p="sm">
        <Group wrap="nowrap" gap="xs" align="start">
          <Stack gap={0} flex={1} miw={0}>
            <Text fw={600} truncate title={name}>
              {trashed_at ? (
                name
              ) : (
                <Link to={`/templates/${id}`} className={classes.link}>
                  {name}
                </Link>
              )}
            </Text>
            <Text size="xs" c="dimmed" truncate>
              {trashed_at ? trashing : updated_by} · <TimeAgo time={trashed_at ?? updated_at} />
            </Text>
          </Stack>
          {trashed_at ? (
            <RestoreButton template={template} />
          ) : (
            <TemplateMenu template={template} openDialog={openDialog} />
          )}
          {trashed_at && canPurge && (
            <IconButton color="red" icon={IconTrashX} label={t.purgeOf(name)} onClick={purge} />
          )}
        </Group>
        {trashed_at ? <CollectionBadge template={template} /> : <Badges template={template} />}
      </Stack>
    </article>
  );
});
