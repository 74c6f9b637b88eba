import { Alert, Group, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { reviewLink, startOf } from '@/api/releases';
import { useRights } from '@/api/rights';
import { isBy, useSession } from '@/api/session';
import type { Release, ReviewRequest } from '@/api/types';
import { formatZonedTime } from '@/lib/format';
import { CopyText } from '@/ui/CopyText';
import { takeFocus, takeLostFocus } from '../takeFocus';
import classes from '../joint/joint.module.css';
import { STATE_COLORS, Verdict } from '../standing';
import { t as words } from '../text';
import { CallOffButton } from './CallOffButton';
import { Deadline } from './Deadline';
import { DecisionForm } from './DecisionForm';
import { waitingOf } from './request';
import { t } from './text';
import type { Decision } from './useDecision';
import { useObjection } from './useObjection';

interface RequestPanelProps {
  request: ReviewRequest;
  lead: Release;
  decision: Decision;
}

interface OutcomeProps extends Omit<RequestPanelProps, 'request'> {
  /** It waited when the page opened, so the buttons of then have gone. */
  isNews: boolean;
}

/** For a request that no longer waits. */
function Outcome({ lead, decision, isNews }: OutcomeProps): ReactNode {
  const { tried, isOwn, note } = decision;
  const isLate = (!!tried || !!note) && !isOwn;
  const focus = tried ? takeFocus : takeLostFocus;
  return (
    <Stack ref={isNews ? focus : undefined} tabIndex={-1} gap="xs" style={{ outline: 'none' }}>
      {isLate && (
        <Alert color="orange" p="xs" style={{ overflowWrap: 'anywhere' }}>
          {lead.review ? t.decidedFirst(lead.review.by) : t.endedFirst}
          {note && <div>{t.unsentNote(note)}</div>}
        </Alert>
      )}
      <Alert role="status" p="xs" color={STATE_COLORS[lead.state] ?? 'gray'}>
        <Verdict release={lead} />
        {lead.state === 'live' && t.wentLive(formatZonedTime(lead.publish_at))}
        {lead.state === 'scheduled' && t.goesLive(formatZonedTime(lead.publish_at))}
        {lead.state === 'cancelled' && t.calledOff}
      </Alert>
    </Stack>
  );
}

/** Who asks for what, and the way to answer. */
export function RequestPanel({ request, lead, decision }: RequestPanelProps): ReactNode {
  const waiting = waitingOf(request);
  const [hasWaited] = useState(waiting.length > 0);
  const collections = waiting.map(({ collection }) => collection);
  const objection = useObjection(lead, collections);
  const { hasIn, hasEverywhere } = useRights();
  const isOwn = isBy(useSession().data, lead);
  // That a publisher cannot approve another's request tells of a template that is hidden from them.
  const seesAll = request.can_approve || isOwn || !lead.group || hasEverywhere('viewer');
  const canCallOff = seesAll && collections.every((collection) => hasIn(collection, 'publisher'));
  const start = startOf(lead);
  return (
    <Stack
      component="section"
      aria-label={t.decision}
      className={`panel ${classes.form}`}
      p="md"
      gap="xs"
      fz="sm"
    >
      <Text inherit style={{ overflowWrap: 'anywhere' }}>
        <b>{t.sentBy(lead.author)}</b> · {formatZonedTime(lead.created_at)}
        {lead.note && (
          <Text span inherit display="block">
            {words.quoted(lead.note)}
          </Text>
        )}
      </Text>
      {waiting.length === 0 ? (
        <Outcome lead={lead} decision={decision} isNews={hasWaited} />
      ) : (
        <>
          <div>{start ? t.startsAt(formatZonedTime(start)) : t.startsAtOnce}</div>
          {request.deadline && <Deadline at={request.deadline} />}
          {request.can_approve ? (
            <DecisionForm decision={decision} request={request} />
          ) : (
            <Alert role="status" color="gray" p="xs">
              {objection}
            </Alert>
          )}
        </>
      )}
      <Group gap="xs">
        <CopyText
          size="xs"
          variant="default"
          label={t.copyLink}
          text={location.origin + reviewLink(lead)}
        />
        <CallOffButton releases={canCallOff ? waiting.map(({ release }) => release) : []} />
      </Group>
    </Stack>
  );
}
