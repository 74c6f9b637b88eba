import { Alert, Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { problemOf } from '@/api/problem';
import { MAX_JOINT } from '@/api/releases';
import type { Release } from '@/api/types';
import { someOf } from '@/ui/text';
import { ReleaseForm } from '../ReleaseForm';
import { CandidateList } from './CandidateList';
import type { Candidates } from './candidates';
import classes from './joint.module.css';
import { t } from './text';
import { useJointRelease, type JointRelease } from './useJointRelease';

/** Names the template that a refusal is about, and offers the ways on. */
function Culprit({ lines, publisher, include }: JointRelease): ReactNode {
  const problem = problemOf(publisher.error);
  const line = lines.find(({ candidate }) => candidate.id === problem?.template);
  if (!line?.isIncluded) return null;
  const { id, name } = line.candidate;
  const leaveOut = (): void => {
    include([id], false);
    publisher.giveUp();
  };
  return (
    <Alert color="orange" p="sm">
      {t.refused(name)}
      <Group gap="xs" mt="xs">
        <Button size="xs" variant="default" onClick={leaveOut}>
          {t.leaveOut}
        </Button>
        {problem?.code !== 'not_found' && (
          <Button size="xs" variant="default" component={Link} to={`/templates/${id}`}>
            {t.open}
          </Button>
        )}
      </Group>
    </Alert>
  );
}

interface JointFormProps {
  candidates: Candidates;
  /** They are being read again, so what is shown is about to change. */
  isLoading: boolean;
  onMade: (releases: Release[]) => void;
}

export function JointForm({ candidates, isLoading, onMade }: JointFormProps): ReactNode {
  const release = useJointRelease(candidates.items, onMade);
  const { proposal, publisher } = release;
  const included = release.lines.filter(({ isIncluded }) => isIncluded);
  const count = included.length;
  const gone = Object.values(candidates.gone);
  const behind = included.filter(({ candidate }) => candidate.behind).length;
  const revived = included.filter(({ pastEnd }) => pastEnd).length;
  const reviewed = included.filter(({ candidate }) => candidate.needsReview).length;
  const label = proposal.typed.when === 'now' ? t.publish : t.schedule;
  const warnings = [
    publisher.needsReview && reviewed < count && t.someNeedReview(reviewed),
    gone.length > 0 && t.gone(gone.join(', ')),
    candidates.notPermitted.length > 0 && t.notPermitted(someOf(candidates.notPermitted)),
    behind > 0 && t.someBehind(behind),
    revived > 0 && t.someRevived(revived),
    count > MAX_JOINT && t.tooMany(MAX_JOINT, count - MAX_JOINT),
  ];
  return (
    <div className={classes.columns}>
      <Stack className={`panel ${classes.form}`} p="md" gap="xs">
        <ReleaseForm
          proposal={proposal}
          publisher={publisher}
          onType={release.type}
          submitLabel={(publisher.needsReview ? t.submit : label)(count)}
          disabled={isLoading || count === 0 || count > MAX_JOINT}
        >
          {warnings.map(
            (warning, index) =>
              warning && (
                <Alert key={index} role="status" color="orange" p="xs">
                  {warning}
                </Alert>
              ),
          )}
        </ReleaseForm>
        <Culprit {...release} />
      </Stack>
      <CandidateList {...release} />
    </div>
  );
}
