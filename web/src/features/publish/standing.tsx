/** How a release stands, in the same words wherever it is shown. */
import { Anchor, Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { reviewLink } from '@/api/releases';
import type { Release } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { releaseStateText, t } from './text';

export const STATE_COLORS: Partial<Record<Release['state'], string>> = {
  live: 'green',
  scheduled: 'brand',
  in_review: 'orange',
  rejected: 'red',
  expired: 'red',
};

export function StateBadge({ state }: Pick<Release, 'state'>): ReactNode {
  return (
    <Badge flex="none" color={STATE_COLORS[state] ?? 'gray'}>
      {releaseStateText[state]}
    </Badge>
  );
}

/** What its review came to. Nothing, if it had none or still waits. */
export function Verdict({ release: { state, review } }: { release: Release }): ReactNode {
  if (state === 'expired') return <Text inherit>{t.expiredHint}</Text>;
  if (!review) return null;
  return (
    <Text inherit style={{ overflowWrap: 'anywhere' }}>
      <b>{(state === 'rejected' ? t.rejectedBy : t.approvedBy)(review.by)}</b> ·{' '}
      {formatZonedTime(review.at)}
      {review.note && (
        <Text span inherit display="block">
          {t.quoted(review.note)}
        </Text>
      )}
    </Text>
  );
}

export function ReviewLink({ release }: { release: Release }): ReactNode {
  return (
    <Anchor inherit c="inherit" underline="always" component={Link} to={reviewLink(release)}>
      {t.openReview}
    </Anchor>
  );
}
