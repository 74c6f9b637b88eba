import { Anchor, Badge, Checkbox, Group, Stack, Text } from '@mantine/core';
import { memo, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useSchema } from '@/api/templates';
import { formatZonedTime } from '@/lib/format';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { Checks } from '../Checks';
import { t as words } from '../text';
import type { Candidate } from './candidates';
import classes from './joint.module.css';
import { inPlaceOf, t } from './text';
import type { JointRelease, Line } from './useJointRelease';

function FindingList({ id, revision, schema: name }: Candidate): ReactNode {
  return (
    <Stack gap="xs" mt="xs">
      <Loaded query={useSchema(name)}>
        {(schema) => <Checks id={id} revision={revision} schema={schema} />}
      </Loaded>
    </Stack>
  );
}

function Findings({ candidate, unfolded }: { candidate: Candidate; unfolded: boolean }): ReactNode {
  const [isOpen, setIsOpen] = useState(unfolded);
  const { findings } = candidate;
  return (
    <details open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary className={classes.warning}>{findings ? t.findings(findings) : t.unchecked}</summary>
      {isOpen && <FindingList {...candidate} />}
    </details>
  );
}

interface CandidateRowProps extends Omit<Line, 'undoneBy'>, Pick<JointRelease, 'include'> {
  /** What the form does to an end that is still to come. */
  end: 'keeps' | 'removes' | 'sets';
  isUndone: boolean;
  unfolded: boolean;
}

/** There may be hundreds, which a keystroke in the form must not draw again. */
export const CandidateRow = memo(function CandidateRow(props: CandidateRowProps): ReactNode {
  const { candidate, isIncluded, replaces, keptEnd, pastEnd, absentVariants, end } = props;
  const { id, name, revision, parent, behind, findings } = candidate;
  const facts = [
    inPlaceOf(replaces, revision),
    candidate.needsReview && t.needsReview,
    keptEnd && end === 'keeps' && t.keepsEnd(formatZonedTime(keptEnd)),
    keptEnd && end === 'sets' && t.changesEnd(formatZonedTime(keptEnd)),
    absentVariants > 0 && t.absentVariants(absentVariants),
    findings === 0 && t.noFindings,
  ];
  const warnings = [
    keptEnd && end === 'removes' && t.losesEnd(formatZonedTime(keptEnd)),
    pastEnd && words.revives(formatZonedTime(pastEnd)),
    props.isUndone && t.undone,
  ];
  return (
    <li aria-label={name} className={classes.row}>
      <Checkbox
        mt={2}
        aria-label={t.include(name)}
        checked={isIncluded}
        onChange={() => props.include([id], !isIncluded)}
      />
      <Stack gap={4} flex={1} miw={0}>
        <Group justify="space-between" gap="xs" wrap="nowrap" align="start">
          <Anchor
            component={Link}
            to={`/templates/${id}/publish?revision=${revision}`}
            fw={600}
            c="inherit"
          >
            {name}
          </Anchor>
          <Badge flex="none" color={isIncluded ? undefined : 'gray'}>
            {isIncluded ? common.revision(revision) : t.leftOut}
          </Badge>
        </Group>
        {isIncluded && (
          <>
            <Text size="xs" c="dimmed">
              {facts.filter(Boolean).join(' · ')}
            </Text>
            {warnings.map(
              (warning, index) =>
                warning && (
                  <div key={index} className={classes.warning}>
                    {warning}
                  </div>
                ),
            )}
            {parent && behind && (
              <div className={classes.warning}>
                {t.behind(parent.name, parent.revision, behind)}{' '}
                <Anchor
                  inherit
                  component={Link}
                  to={`/templates/${parent.id}/variants`}
                  underline="always"
                >
                  {t.updateVariants}
                </Anchor>
              </div>
            )}
            {findings !== 0 && <Findings candidate={candidate} unfolded={props.unfolded} />}
          </>
        )}
      </Stack>
    </li>
  );
});
