import { Accordion, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { matcher } from '@/lib/search';
import { pathName } from '@/ui/inheritance';
import { SearchInput } from '@/ui/SearchInput';
import { LoadMore } from '@/ui/states';
import { common } from '@/ui/text';
import { useFirstItems } from '@/ui/useFirstItems';
import { useWorkspace } from '@/ui/workspace';
import { OutcomeDetails } from './OutcomeDetails';
import { isTouched, type Outcome } from './queries';
import { t } from './text';

const ROWS_AT_A_TIME = 20;
const MAX_NAMES = 3;

function PathNames({ label, paths }: { label: string; paths: string[] }): ReactNode {
  const { schema } = useWorkspace();
  if (paths.length === 0) return null;
  const names = paths.slice(0, MAX_NAMES).map((path) => pathName(schema, path));
  if (paths.length > MAX_NAMES) names.push(common.andMore(paths.length - MAX_NAMES));
  return (
    <Text span display="block" size="xs" c="dimmed">
      <b>{label}</b> {names.join(' · ')}
    </Text>
  );
}

/** A line for each variant. Only those that are opened load their values and previews. */
export function OutcomeList({
  outcomes,
  revision,
}: {
  outcomes: Outcome[];
  revision: number;
}): ReactNode {
  const [opened, setOpened] = useState(outcomes.slice(0, 1).map(({ template }) => template));
  const [search, setSearch] = useState('');
  const matches = matcher(search);
  const found = outcomes.filter(({ name }) => matches(name));
  const rows = useFirstItems(found, ROWS_AT_A_TIME);
  const row = (outcome: Outcome): ReactNode => (
    <Accordion.Item key={outcome.template} value={outcome.template}>
      <Accordion.Control>
        <Text span display="block" size="sm" fw={600}>
          {outcome.name}
        </Text>
        <PathNames label={t.changes} paths={outcome.changed} />
        <PathNames label={t.keeps} paths={outcome.kept} />
        {!isTouched(outcome) && (
          <Text span display="block" size="xs" c="dimmed">
            {t.unchanged}
          </Text>
        )}
      </Accordion.Control>
      <Accordion.Panel>
        {opened.includes(outcome.template) && (
          <OutcomeDetails outcome={outcome} revision={revision} />
        )}
      </Accordion.Panel>
    </Accordion.Item>
  );
  return (
    <>
      {outcomes.length > ROWS_AT_A_TIME && (
        <SearchInput
          label={t.search}
          value={search}
          onSearch={setSearch}
          // Enter would submit the dialog, which updates every variant and not only those found.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      {found.length === 0 && t.noMatch}
      <Accordion multiple variant="separated" value={opened} onChange={setOpened}>
        {rows.shown.map(row)}
      </Accordion>
      <LoadMore query={rows} />
    </>
  );
}
