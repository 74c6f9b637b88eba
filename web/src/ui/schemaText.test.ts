import { expect, test } from 'vitest';
import { Schema } from '@/lib/schema';
import chatRoom from '../../../config/chat-room.schema.json';
import { CHINESE } from './schemaText';

const membersOf = (schema: Schema): Schema[] =>
  schema.keys.flatMap((key) => [schema.at(key), ...membersOf(schema.at(key))]);

const fields = membersOf(new Schema(chatRoom));

test('the Chinese words are exactly those of the chat-room schema', () => {
  const words = fields.flatMap((field) => [field.title, field.description, ...field.choices]);
  expect(new Set(CHINESE.keys())).toEqual(new Set(words));
});

test('only the extensions, and the fields with a control of their own, have none from their schema', () => {
  expect(fields.filter(({ kind }) => kind === 'json').map(({ title }) => title)).toEqual([
    'Tags',
    'Customizable',
    'Extensions',
  ]);
});
