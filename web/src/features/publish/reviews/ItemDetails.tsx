import { Alert, Anchor, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useMemo, type ReactNode } from 'react';
import { Link } from 'react-router';
import { startOf } from '@/api/releases';
import { templateKey, useSchema, useTemplate } from '@/api/templates';
import type { ReviewItem } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { DiffList } from '@/ui/DiffList';
import { Comparison } from '@/ui/preview/Comparison';
import { ScheduleList } from '@/ui/ScheduleList';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { useNow } from '@/ui/TimeAgo';
import { useWorkspace, WorkspaceContext } from '@/ui/workspace';
import { Checks } from '../Checks';
import { Inspection } from '../Inspection';
import { outlookOf } from '../outlook';
import { Part } from '../Part';
import { t as words } from '../text';
import { loadTimeline } from '../timelines';
import classes from './reviews.module.css';
import { t } from './text';

/** What an approval would do to the template's other releases. */
function Consequences({ item: { release, cancels } }: { item: ReviewItem }): ReactNode {
  const { template } = useWorkspace();
  const { data: timeline } = useQuery({
    queryKey: [...templateKey(template.id, 'releases'), template.ends_at, template.scheduled_at],
    queryFn: () => loadTimeline(template),
  });
  const now = useNow();
  const outlook = timeline && outlookOf(timeline, release.revision, startOf(release), now);
  return (
    <>
      {outlook?.pastEnd && (
        <Alert role="status" p="xs" color="orange">
          {words.revives(formatZonedTime(outlook.pastEnd))}
        </Alert>
      )}
      {cancels.length > 0 ? (
        <ScheduleList title={t.cancels} schedules={cancels} />
      ) : (
        <ScheduleList title={words.wouldUndo} schedules={outlook?.undoneBy ?? []} />
      )}
    </>
  );
}

/** The revision that was sent, against the one that it would replace. The head plays no part. */
function Evidence({ item }: { item: ReviewItem }): ReactNode {
  const { schema } = useWorkspace();
  const { replaces } = item;
  const { template: id, revision, state } = item.release;
  const isWaiting = state === 'in_review';
  const differs = replaces !== null && replaces !== revision;
  return (
    <div className={classes.evidence}>
      <Stack fz="sm" miw={0}>
        {isWaiting ? (
          <>
            <Consequences item={item} />
            <Part title={t.difference}>
              {differs ? (
                <DiffList from={replaces} to={revision} />
              ) : (
                <Text size="sm" c="dimmed">
                  {replaces === null ? words.firstRelease : common.noChanges}
                </Text>
              )}
            </Part>
            <Inspection revision={revision} />
          </>
        ) : (
          <Part title={words.checks}>
            <Checks id={id} revision={revision} schema={schema} />
          </Part>
        )}
        <Anchor inherit component={Link} to={`/templates/${id}/publish?revision=${revision}`}>
          {t.openTemplate}
        </Anchor>
      </Stack>
      <div className={classes.phones}>
        <Comparison
          before={differs ? { label: t.before(replaces), revision: replaces } : undefined}
          after={{ label: (isWaiting ? t.after : common.revision)(revision), revision }}
        />
      </div>
    </div>
  );
}

const ONLY_LOOKING = { colleagues: [], canEdit: false, trashed: false, connections: 0 };

/** Opens an item's template, so that the parts of its Publish page work here. */
export function ItemDetails({ item }: { item: ReviewItem }): ReactNode {
  const template = useTemplate(item.release.template);
  const schema = useSchema(template.data?.schema);
  const workspace = useMemo(
    () =>
      template.data &&
      schema.data && { ...ONLY_LOOKING, template: template.data, schema: schema.data },
    [template.data, schema.data],
  );
  if (!workspace)
    return <Loaded<unknown> query={template.data ? schema : template}>{() => null}</Loaded>;
  return (
    <WorkspaceContext value={workspace}>
      <Evidence item={item} />
    </WorkspaceContext>
  );
}
