import { Button, Text } from '@mantine/core';
import { IconBraces } from '@tabler/icons-react';
import { createContext, use, type ReactNode } from 'react';
import { child } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { schemaText } from '@/ui/schemaText';
import { t } from '../text';
import { Field } from './Field';
import classes from './form.module.css';
import { GroupHeading } from './GroupHeading';
import { MapRows } from './MapRows';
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
  const isMap = schema.kind === 'map';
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

  if (!isMap) return keys.map(row);
  return <MapRows path={path} schema={schema} inheritsFrom={inheritsFrom} row={row} />;
}
