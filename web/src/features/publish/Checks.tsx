import { Text, ThemeIcon } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from '@/ui/states';
import { common } from '@/ui/text';
import { checksQuery } from './checksQuery';
import { FindingRow, Row, type Subject } from './FindingRow';
import { t } from './text';

const MAX_FINDINGS = 30;

export function Checks(subject: Subject): ReactNode {
  const checks = useQuery(checksQuery(subject.id, subject.revision));
  const passed = (
    <ThemeIcon size={34} variant="light" color="green">
      <IconCheck size={18} />
    </ThemeIcon>
  );
  return (
    <Loaded query={checks}>
      {({ findings, omitted, contrast_checked }) =>
        findings.length === 0 ? (
          <Row picture={passed}>{contrast_checked ? t.checksPass : t.filesPass}</Row>
        ) : (
          <>
            {findings.slice(0, MAX_FINDINGS).map((finding, index) => (
              <FindingRow key={index} finding={finding} {...subject} />
            ))}
            <Text size="xs" c="dimmed">
              {findings.length > MAX_FINDINGS &&
                `${common.andMore(findings.length + omitted - MAX_FINDINGS)} · `}
              {t.checksAdvise}
            </Text>
          </>
        )
      }
    </Loaded>
  );
}
