import { Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { asObject, keysOfBoth } from '@/lib/json';
import { child, getAt } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { CatalogueNote } from '@/ui/CatalogueNote';
import { schemaText } from '@/ui/schemaText';
import { useWorkspace } from '@/ui/workspace';
import { useEditor } from '../editorContext';
import { Field } from '../form/Field';
import classes from '../form/form.module.css';
import { NewKey } from '../form/NewKey';
import type { SectionProps } from '../form/sections';
import { t } from '../text';
import { localeName, readLocale, USUAL_LOCALES } from './locales';
import { TagsControl } from './TagsControl';

/** A row for each language. Clearing a name removes its row, unless a variant's parent has it. */
function Names({ path, schema }: { path: string; schema: Schema }): ReactNode {
  const { canEdit } = useWorkspace();
  const { values, parentConfig } = useEditor();
  const ofParent = asObject(getAt(parentConfig, path));
  const present = keysOfBoth(asObject(getAt(values, path)), ofParent);
  const [listed, setListed] = useState(present.length > 0 ? present : schema.suggestedKeys);
  if (!present.every((tag) => listed.includes(tag)))
    setListed([...new Set([...listed, ...present])]);
  const add = (typed: string): string | void => {
    const tag = readLocale(typed);
    if (!tag || !schema.takesKey(tag)) return t.badLocale;
    if (listed.some((other) => readLocale(other) === tag)) return t.localeTaken;
    setListed([...listed, tag]);
  };
  const suggestions = USUAL_LOCALES.filter((tag) => !listed.includes(tag)).map((value) => ({
    value,
    label: localeName(value),
  }));
  const title = schemaText(schema.title ?? '');
  return (
    <div role="group" aria-label={title} className={classes.group}>
      <Text fw={650} size="sm">
        {title}
      </Text>
      {listed.map((tag) => (
        <Field
          key={tag}
          path={child(path, tag)}
          schema={schema.at(tag)}
          title={localeName(tag)}
          description={tag}
          onClear={() => setListed(listed.filter((other) => other !== tag || other in ofParent))}
        />
      ))}
      {canEdit && <NewKey label={t.newLocale} suggestions={suggestions} onAdd={add} />}
    </div>
  );
}

export function ListingSection({ path, schema }: SectionProps): ReactNode {
  const { values } = useEditor();
  return (
    <>
      <CatalogueNote config={values} />
      <Names path={child(path, 'name')} schema={schema.at('name')} />
      {schema.keys
        .filter((key) => key !== 'name')
        .map((key) => (
          <Field
            key={key}
            path={child(path, key)}
            schema={schema.at(key)}
            title={schemaText(schema.at(key).title ?? key)}
            description={schemaText(schema.at(key).description ?? '')}
            control={key === 'tags' ? TagsControl : undefined}
          />
        ))}
    </>
  );
}
