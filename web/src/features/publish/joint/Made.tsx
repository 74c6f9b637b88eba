import { Button, Group } from '@mantine/core';
import { IconCheck, IconHourglass } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { reviewLink } from '@/api/releases';
import type { Release } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { Empty } from '@/ui/states';
import { takeFocus } from '../takeFocus';
import { t as words } from '../text';
import { t } from './text';

export function ToGallery(): ReactNode {
  return (
    <Button component={Link} to="/" variant="default">
      {t.toGallery}
    </Button>
  );
}

/** What the server says has become of a joint release. */
export function Made({ releases }: { releases: Release[] }): ReactNode {
  const [first] = releases;
  if (!first) return null;
  const waits = first.state === 'in_review';
  const title = waits ? t.submitted : first.state === 'scheduled' ? t.scheduled : t.published;
  const start = formatZonedTime(first.publish_at);
  const end = releases.every(({ ends_at }) => ends_at === first.ends_at) && first.ends_at;
  const times = end ? t.fromUntil(start, formatZonedTime(end)) : t.from(start);
  return (
    <Group
      ref={takeFocus}
      tabIndex={-1}
      role="status"
      className="panel"
      mih={380}
      style={{ outline: 'none' }}
    >
      <Empty
        icon={waits ? IconHourglass : IconCheck}
        color={waits ? 'orange' : 'green'}
        title={title(releases.length)}
        hint={waits ? t.untilApproved : times}
      >
        <Group gap="xs" justify="center">
          <Button component={Link} to={waits ? reviewLink(first) : '/schedule'}>
            {waits ? words.openReview : t.toSchedule}
          </Button>
          <ToGallery />
        </Group>
      </Empty>
    </Group>
  );
}
