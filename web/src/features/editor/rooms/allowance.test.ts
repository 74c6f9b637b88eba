import { expect, test } from 'vitest';
import { Schema } from '@/lib/schema';
import chatRoom from '../../../../../config/chat-room.schema.json';
import { allow, allowedFields, forbid, placesIn } from './allowance';

const root = new Schema(chatRoom);

test('a section takes the place of its fields, and gives way to the rest when it loses one', () => {
  expect(allow(['/header/text', '/colors'], '/header')).toEqual(['/colors', '/header']);
  const inside = (path: string) => placesIn(root, {}, path);
  expect(forbid(['/header', '/colors'], '/header/text', inside)).toEqual([
    '/header/background',
    '/header/icon',
    '/colors',
  ]);
});

test('what is about the theme is not offered, and what is ticked always is', () => {
  const config = { customizable: ['/icons/own', '/extensions/a/b'] };
  expect(placesIn(root, config, '').filter((it) => /listing|customizable/.test(it))).toEqual([]);
  expect(placesIn(root, config, '/icons')).toContain('/icons/own');
  expect(placesIn(root, config, '/extensions')).toEqual(['/extensions/a']);
});

test('a room gets each field of a section, and dark mode only where that is named', () => {
  const customizable = ['/colors/accent', '/background/gradient', '/dark/header/text', '/tokens'];
  expect(allowedFields(root, { customizable, tokens: { brand: { red: '#F00' } } })).toEqual([
    '/colors/accent',
    '/background/gradient/colors',
    '/background/gradient/angle',
    '/tokens/brand/red',
    '/dark/header/text',
  ]);
  expect(allowedFields(root, {})).toEqual([]);
});
