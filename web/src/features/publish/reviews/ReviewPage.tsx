import { Anchor, Container, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconEyeOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { isGone } from '@/api/problem';
import type { Release, ReviewRequest } from '@/api/types';
import { Empty, ErrorAlert, Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { GroupBadge } from '../GroupBadge';
import classes from '../joint/joint.module.css';
import { StateBadge } from '../standing';
import { ItemList } from './ItemList';
import { requestQuery, type Address } from './queries';
import { remainingOf } from './request';
import { RequestPanel } from './RequestPanel';
import { t } from './text';
import { useDecision } from './useDecision';

interface RequestProps {
  address: Address;
  request: ReviewRequest;
  lead: Release;
  /** Of the latest attempt to load it. */
  error: unknown;
}

function Gone({ note }: { note?: string }): ReactNode {
  return (
    <Group role="alert" className="panel">
      <Empty icon={IconEyeOff} color="orange" title={t.gone} hint={t.goneHint}>
        {note && (
          <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
            {t.unsentNote(note)}
          </Text>
        )}
      </Empty>
    </Group>
  );
}

function Request({ address, request, lead, error }: RequestProps): ReactNode {
  const decision = useDecision(address, request, lead);
  const remaining = remainingOf(request);
  const title = t.request(remaining[0]?.name ?? '', remaining.length);
  useDocumentTitle(`${title} · ${common.reviews} · Themekeep`);
  if (isGone(error)) return <Gone note={decision.isOwn ? undefined : decision.note} />;
  return (
    <>
      <ErrorAlert error={error} />
      <Group gap="xs">
        <Title order={1} size="h2" miw={0}>
          {title}
        </Title>
        <StateBadge state={lead.state} />
        {lead.group && <GroupBadge group={lead.group} />}
      </Group>
      <div className={classes.columns}>
        <RequestPanel request={request} lead={lead} decision={decision} />
        <ItemList
          items={request.items}
          changes={lead.state === 'in_review' ? decision.changes : []}
        />
      </div>
    </>
  );
}

/** One request for review, in whatever state it is by the time that its link is opened. */
export function ReviewPage(): ReactNode {
  const { id = '', release = '' } = useParams();
  const address = { id, release };
  const query = useQuery(requestQuery(address));
  return (
    <Container size={1400} w="100%" py="lg">
      <Stack gap="sm">
        <Anchor component={Link} to="/reviews" size="sm" mr="auto">
          {t.allReviews}
        </Anchor>
        {!query.data && isGone(query.error) ? (
          <Gone />
        ) : (
          <Loaded query={query}>
            {(request) => {
              const lead = remainingOf(request)[0]?.release;
              return (
                lead && (
                  <Request
                    key={release}
                    address={address}
                    request={request}
                    lead={lead}
                    error={query.error}
                  />
                )
              );
            }}
          </Loaded>
        )}
      </Stack>
    </Container>
  );
}
