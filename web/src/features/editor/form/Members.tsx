import { Button, Text } from '@mantine/core';
import { IconBraces } from '@tabler/icons-react';
import { createContext, use, useState, type ReactNode } from 'react';
import { asObject } from '@/lib/json';
import { child, getAt } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { schemaText } from '@/ui/schemaText';
import { useWorkspace } from '@/ui/workspace';
import { useEditor } from '../editorContext';
import { t } from '../text';
import { Field } from './Field';
import classes from './form.module.css';
import { GroupHeading } from './GroupHeading';
import { NewKey } from './NewKey';
import { isSection } from './sections';

/** A schema may refer to itself, so below this depth the JSON view takes over. */
const MAX_DEPTH = 4;

export const WantJsonContext = createContext<() => void>(() => {});

interface MembersProps {
  path: string;
  schema: Schema;
  /** Where the values come from that apply while these are empty. */
  inheritsFrom?: string;
  /** Some of the object's keys, in place of all. */
  keys?: string[];
  depth?: number;
}

function EditAsJson(): ReactNode {
  const wantJson = use(WantJsonContext);
  return (
    <Button
      size="xs"
      variant="default"
      my="xs"
      leftSection={<IconBraces size={15} />}
      onClick={wantJson}
    >
      {t.editInJson}
    </Button>
  );
}

/** The fields of an object: those that its schema lists, or for a map, those that it has. */
export function Members({
  path,
  schema,
  inheritsFrom,
  keys = schema.keys,
  depth = 0,
}: MembersProps): ReactNode {
  const { canEdit } = useWorkspace();
  const { values, parentConfig } = useEditor();
  const keysAt = (at?: string, config: unknown = values): string[] =>
    at === undefined ? [] : Object.keys(asObject(getAt(config, at)));
  // A row stays while its value is emptied and typed again.
  const [listed, setListed] = useState(schema.suggestedKeys);
  const isMap = schema.kind === 'map';
  // What a variant has removed keeps its row, from which it can be reset.
  const ofParent = keysAt(path, parentConfig ?? {});
  const mapKeys = [...new Set([...listed, ...keysAt(inheritsFrom), ...keysAt(path), ...ofParent])];
  if (isMap && mapKeys.some((key) => !listed.includes(key))) setListed(mapKeys);
  if (!isSection(schema) || depth > MAX_DEPTH) return <EditAsJson />;

  const row = (key: string): ReactNode => {
    const inner = {
      path: child(path, key),
      schema: schema.at(key),
      inheritsFrom: inheritsFrom === undefined ? undefined : child(inheritsFrom, key),
    };
    const title = isMap ? key : schemaText(inner.schema.title ?? key);
    const description = isMap ? undefined : schemaText(inner.schema.description ?? '');
    if (!isSection(inner.schema) && inner.schema.kind !== 'json') {
      return <Field key={key} title={title} description={description} {...inner} />;
    }
    return (
      <div key={key} role="group" aria-label={title} className={classes.group}>
        <GroupHeading path={inner.path} title={title}>
          <Text fw={650} size="sm">
            {title}
          </Text>
        </GroupHeading>
        <Text size="xs" c="dimmed" mb={4}>
          {description}
        </Text>
        <Members {...inner} depth={depth + 1} />
      </div>
    );
  };

  return (
    <>
      {(isMap ? mapKeys : keys).map(row)}
      {isMap && canEdit && <NewKey label={t.newKey} onAdd={(key) => setListed([...listed, key])} />}
    </>
  );
}
