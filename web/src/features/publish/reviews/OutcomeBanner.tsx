import { Button } from '@mantine/core';
import { IconCircleX, IconHourglassOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { reviewLink } from '@/api/releases';
import { Banner } from '@/ui/Banner';
import { t as words } from '../text';
import { t } from './text';
import { useOutcomes } from './useOutcomes';

/** Tells an author, on whatever page they are, that what they sent did not go live. */
export function OutcomeBanner(): ReactNode {
  const { unread, markRead } = useOutcomes();
  const [newest] = unread;
  if (!newest) return null;
  const { release, name, count } = newest;
  const { review } = release;
  const title = t.request(name, count);
  const look = { size: 'compact-xs', variant: 'default', onClick: () => markRead(newest) };
  return (
    <Banner
      color="red"
      icon={review ? IconCircleX : IconHourglassOff}
      message={review ? t.wasRejected(title, review.by, review.note ?? '') : t.hasExpired(title)}
    >
      <Button {...look} component={Link} to={reviewLink(release)}>
        {words.openReview}
      </Button>
      <Button {...look}>{unread.length > 1 ? t.next(unread.length - 1) : t.dismiss}</Button>
    </Banner>
  );
}
