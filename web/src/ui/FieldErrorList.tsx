import { List } from '@mantine/core';
import type { ReactNode } from 'react';
import { problemOf } from '@/api/problem';
import type { Schema } from '@/lib/schema';
import { namedErrorText } from './fieldErrors';

/** The values for which a whole config was refused, if that is why. */
export function FieldErrorList({ error, schema }: { error: unknown; schema: Schema }): ReactNode {
  const errors = problemOf(error)?.errors;
  if (!errors?.length) return null;
  return (
    <List fz="inherit">
      {errors.map((each, index) => (
        <List.Item key={index}>{namedErrorText(schema, each)}</List.Item>
      ))}
    </List>
  );
}
