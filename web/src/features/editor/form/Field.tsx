import { ActionIcon, Anchor, Group, Text, Tooltip } from '@mantine/core';
import { IconHistory, IconX } from '@tabler/icons-react';
import { useId, type ComponentType, type ReactNode } from 'react';
import { Link } from 'react-router';
import { contains, getAt, overlaps, type Placed } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { errorText, namedErrorText } from '@/ui/fieldErrors';
import { IconButton } from '@/ui/IconButton';
import { colorOf } from '@/ui/Person';
import { fieldHistoryLink, useWorkspace } from '@/ui/workspace';
import type { ControlProps } from '../controls/control';
import { ControlFor } from '../controls/ControlFor';
import { isBehind, setValues, type Edit } from '../draft/draft';
import { useEditor } from '../editorContext';
import { Origin } from '../inheritance/Origin';
import { t } from '../text';
import { usePin } from '../usePin';
import classes from './form.module.css';

interface FieldProps {
  path: string;
  schema: Schema;
  title: string;
  description?: string;
  inheritsFrom?: string;
  /** In place of the one that the schema suggests. */
  control?: ComponentType<ControlProps>;
  /** The control goes under the label. */
  isWide?: boolean;
  onClear?: () => void;
}

/** An edit may hold several fields, and its error may be about one of them or about another place. */
function messageAt(path: string, edits: Edit[], root: Schema): string | undefined {
  const edit = edits.find((each) => overlaps(each.path, path));
  if (!edit?.error) return undefined;
  if (!contains(edit.path, edit.error.path)) return namedErrorText(root, edit.error);
  return overlaps(edit.error.path, path) ? errorText(root, edit.error) : undefined;
}

/** One value: its control, who else is in it, and whatever keeps it from being saved. */
export function Field(props: FieldProps): ReactNode {
  const { path, schema, title, description, inheritsFrom, control: Control = ControlFor } = props;
  const id = useId();
  const { template, canEdit, colleagues, schema: root } = useWorkspace();
  const { draft, values, clashes, showClashes, saver } = useEditor();

  const value = getAt(values, path);
  const error = messageAt(path, draft.edits, root);
  const inConflict = clashes.some((clash) => overlaps(clash.path, path));
  const visitors = colleagues.filter((person) => person.path === path).map(({ name }) => name);
  const visitorColor = visitors[0] && colorOf(visitors[0]);
  const change = (value: unknown, others: Placed[] = []): void => {
    // A drag that began before a hold goes on after its control is disabled.
    if (canEdit) saver.edit((draft) => setValues(draft, [{ path, value }, ...others]));
  };
  const focus = (): void => document.getElementById(id)?.focus();
  const clear = (): void => {
    focus();
    change(undefined);
    props.onClear?.();
  };

  return (
    <div
      {...usePin(path)}
      className={classes.field}
      data-field={path}
      data-wide={props.isWide}
      data-conflict={inConflict || undefined}
      style={{ outlineColor: visitorColor }}
    >
      {visitorColor && (
        <span className={classes.visitors} style={{ background: visitorColor }}>
          {visitors.join(', ')}
        </span>
      )}
      <div className={classes.label}>
        <Group gap="0 6px">
          <Text component="label" htmlFor={id} size="sm" fw={500}>
            {title}
          </Text>
          <Origin path={path} title={title} moveFocus={focus} />
        </Group>
        <Text size="xs" c="dimmed" lh={1.3}>
          {description}
        </Text>
      </div>
      <Control
        id={id}
        path={path}
        title={title}
        schema={schema}
        value={value}
        inherited={inheritsFrom === undefined ? undefined : getAt(values, inheritsFrom)}
        disabled={!canEdit}
        errorId={error && `${id}-error`}
        onChange={change}
      />
      <div className={classes.tools}>
        {value !== undefined && canEdit && (
          <IconButton size="sm" icon={IconX} label={t.clear(title)} onClick={clear} />
        )}
        <Tooltip label={t.historyOf(title)}>
          <ActionIcon
            component={Link}
            to={fieldHistoryLink(template.id, path)}
            size="sm"
            variant="subtle"
            color="gray"
            aria-label={t.historyOf(title)}
          >
            <IconHistory size={15} />
          </ActionIcon>
        </Tooltip>
      </div>
      <Group className={classes.notes} justify="end" gap="xs" fz="xs">
        {error && (
          <Text id={`${id}-error`} inherit c="var(--mantine-color-error)">
            {error}
          </Text>
        )}
        {isBehind(draft, path) && (
          <Text inherit c="dimmed">
            {t.changedMeanwhile}
          </Text>
        )}
        {inConflict && (
          <Anchor
            component="button"
            inherit
            fw={600}
            underline="always"
            c="var(--mantine-color-orange-light-color)"
            onClick={showClashes}
          >
            {t.inConflict}
          </Anchor>
        )}
      </Group>
    </div>
  );
}
