import { Badge, Group, Stack, Text } from '@mantine/core';
import {
  IconBroadcast,
  IconClock,
  IconLock,
  IconTrash,
  IconTrashX,
  IconUpload,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useHasRole } from '@/api/session';
import type { TemplateSummary } from '@/api/types';
import { formatTime } from '@/lib/format';
import { IconButton } from '@/ui/IconButton';
import { TemplatePicture } from '@/ui/preview/TemplatePicture';
import { Empty } from '@/ui/states';
import { TimeAgo } from '@/ui/TimeAgo';
import classes from './gallery.module.css';
import { RestoreButton, TemplateMenu } from './TemplateActions';
import { t } from './text';

interface Props {
  template: TemplateSummary;
}

function Badges({ template }: Props): ReactNode {
  const { live_revision, scheduled_at, revision, hold, uploading, schema } = template;
  return (
    <Group gap={6}>
      {live_revision ? (
        <Badge color="green" leftSection={<IconBroadcast size={13} />}>
          {live_revision === revision ? t.live : t.liveBehind}
        </Badge>
      ) : (
        !scheduled_at && <Badge color="gray">{t.draft}</Badge>
      )}
      {scheduled_at && (
        <Badge leftSection={<IconClock size={13} />}>
          {t.scheduled} · {formatTime(scheduled_at)}
        </Badge>
      )}
      {hold && (
        <Badge color="orange" leftSection={<IconLock size={13} />}>
          {t.heldBy(hold.holder)}
        </Badge>
      )}
      {uploading && <Badge leftSection={<IconUpload size={13} />}>{t.uploading}</Badge>}
      {schema !== 'chat-room' && <Badge variant="default">{schema}</Badge>}
    </Group>
  );
}

export function TemplateCard({ template, onPurge }: Props & { onPurge: () => void }): ReactNode {
  const canPurge = useHasRole('admin');
  const { id, name, updated_at, updated_by, trashed_at, trashed_by } = template;
  const trashing = trashed_by ? t.trashedBy(trashed_by) : t.trashed;
  return (
    <article aria-label={name} className={`panel ${classes.card}`}>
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
          {trashed_at ? <RestoreButton id={id} /> : <TemplateMenu template={template} />}
          {trashed_at && canPurge && (
            <IconButton color="red" icon={IconTrashX} label={t.purgeOf(name)} onClick={onPurge} />
          )}
        </Group>
        {!trashed_at && <Badges template={template} />}
      </Stack>
    </article>
  );
}
