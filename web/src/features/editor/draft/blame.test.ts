import { expect, test } from 'vitest';
import { blame } from './blame';

const error = (path: string, more = {}) => ({ path, message: '', ...more });
const blamed = (...given: Parameters<typeof blame>) => [...blame(...given).errors.keys()];

test('an error inside an edit is that edit’s alone', () => {
  expect(blamed(['/a', '/b'], [error(''), error('/b/0')], {})).toEqual(['/b']);
});

test('a missing required value is the fault of its removal, not of its neighbours', () => {
  const missing = error('', { rule: 'required', limit: 'title' });
  expect(blamed(['/size', '/title'], [missing], { title: 'x' })).toEqual(['/title']);
});

test('the values of a new object wait together for what it lacks', () => {
  expect(blamed(['/g/a', '/g/b', '/c'], [error('/g')], {})).toEqual(['/g/a', '/g/b']);
});

test('an error that could be anybody’s has each branch tried apart', () => {
  expect(blame(['/g/a', '/g/b', '/c'], [error('')], {})).toEqual({
    errors: new Map(),
    trials: ['/g', '/c'],
  });
  expect(blame(['/g/a', '/g/b'], [error('/other')], {}).trials).toEqual(['/g/a', '/g/b']);
  expect(blamed(['/g/a'], [error('/other')], {})).toEqual(['/g/a']);
});
