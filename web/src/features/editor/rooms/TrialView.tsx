import { Alert, Button, Text } from '@mantine/core';
import { IconDoor, IconX } from '@tabler/icons-react';
import { useId, useMemo, useState, type ReactNode } from 'react';
import type { JsonObject } from '@/lib/json';
import { modeOf, withoutDark, type Mode } from '@/lib/links';
import { getAt } from '@/lib/pointer';
import { matcher } from '@/lib/search';
import { IconButton } from '@/ui/IconButton';
import { SearchInput } from '@/ui/SearchInput';
import { Empty } from '@/ui/states';
import { common } from '@/ui/text';
import { fieldName, useWorkspace } from '@/ui/workspace';
import { ControlFor } from '../controls/ControlFor';
import classes from '../form/form.module.css';
import { t } from '../text';
import { allowedFields } from './allowance';
import type { Trial } from './useTrial';

const MAX_FIELDS = 30;

interface TrialProps {
  theme: JsonObject;
  trial: Trial;
}

type TrialViewProps = TrialProps & { mode: Mode; onAllow: () => void };

function TrialField({ path, theme, trial }: TrialProps & { path: string }): ReactNode {
  const id = useId();
  const root = useWorkspace().schema;
  const [title, value] = [fieldName(root, path), getAt(trial.overrides, path)];
  const clear = (): void => {
    document.getElementById(id)?.focus();
    trial.set([{ path }]);
  };
  return (
    <div className={classes.field} data-field={path}>
      <Text component="label" htmlFor={id} size="sm" fw={500} className={classes.label}>
        {title}
      </Text>
      <ControlFor
        id={id}
        path={path}
        title={title}
        schema={root.atPath(path)}
        value={value}
        inherited={getAt(theme, path) ?? getAt(trial.config, withoutDark(path))}
        disabled={false}
        errorId={undefined}
        onChange={(value, others = []) => trial.set([{ path, value }, ...others])}
      />
      <div className={classes.tools}>
        {value !== undefined && (
          <IconButton size="sm" icon={IconX} label={t.clear(title)} onClick={clear} />
        )}
      </div>
    </div>
  );
}

/** The fields that a room may change, for anybody to play with. */
export function TrialView({ mode, onAllow, ...props }: TrialViewProps): ReactNode {
  const { theme, trial } = props;
  const root = useWorkspace().schema;
  const [search, setSearch] = useState('');
  const fields = useMemo(
    () => allowedFields(root, theme).map((path) => ({ path, name: fieldName(root, path) })),
    [root, theme],
  );
  if (fields.length === 0) {
    return (
      <Empty icon={IconDoor} title={t.nothingAllowed}>
        <Button variant="default" onClick={onAllow}>
          {t.chooseAllowed}
        </Button>
      </Empty>
    );
  }
  const matches = matcher(search);
  // A light preview would show nothing of the dark ones.
  const inMode = fields.filter(({ path }) => mode === 'dark' || modeOf(path) === 'light');
  const found = inMode.filter(({ name }) => matches(name));
  return (
    <section aria-label={t.asRoom} tabIndex={0} className={classes.fields}>
      <Alert role="note" p="xs" mb="xs" icon={<IconDoor size={18} />}>
        {t.trialNote} {inMode.length < fields.length && t.moreInDark}
      </Alert>
      {fields.length > MAX_FIELDS && (
        <SearchInput mb="xs" label={t.searchFields} value={search} onSearch={setSearch} />
      )}
      {found.slice(0, MAX_FIELDS).map(({ path }) => (
        <TrialField key={path} path={path} {...props} />
      ))}
      {found.length > MAX_FIELDS && (
        <Text size="sm" c="dimmed">
          {common.andMore(found.length - MAX_FIELDS)}
        </Text>
      )}
      <Button size="xs" variant="default" mt="xs" onClick={trial.clear}>
        {t.startOver}
      </Button>
    </section>
  );
}
