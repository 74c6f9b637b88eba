import { expect, test } from 'vitest';
import { Schema } from '@/lib/schema';
import chatRoom from '../../../../../config/chat-room.schema.json';
import { readTokenName } from './tokenRows';

test.each([
  ['brand. 深 蓝/1', { path: '/brand/深 蓝~11' }],
  ['brand', { fault: 'tokenNameTaken' }],
  ['brand.red', { fault: 'tokenNameTaken' }],
  ['brand.red.500', { fault: 'tokenNameTaken' }],
  ['brand..blue', { fault: 'badTokenName' }],
  ['{brand}', { fault: 'badTokenName' }],
])('a new token replaces nothing, and can be referred to: %s', (typed, outcome) => {
  const read = readTokenName(typed, new Schema(chatRoom).at('tokens'), [
    { brand: { red: '#F00' } },
  ]);
  expect(read).toMatchObject({ fault: undefined, ...outcome });
});
