import { afterEach, expect, test } from 'vitest';
import { language } from '@/lib/language';
import { detailOf, detailText } from './auditDetail';

afterEach(() => language.set('en'));

test.each([
  ['viewer to admin', '查看者 → 管理员'],
  ['Spring: a lounge: revision 3', 'Spring: a lounge: 版本 3'],
  ['Lounge: held by ops-a', 'Lounge: 原独占者：ops-a'],
  ['Lounge: something new', 'Lounge: something new'],
])('%j reads %j in Chinese', (detail, text) => {
  language.set('zh-CN');
  expect(detailText(detail)).toBe(text);
});

test.each([
  ['template.purged', 'Lounge: slug spring-1', 'Lounge: 别名 spring-1'],
  ['template.purged', 'admin', 'admin'],
  ['blob.taken_down', 'from legal', 'from legal'],
] as const)('of %s, %j reads %j in Chinese', (action, detail, text) => {
  language.set('zh-CN');
  expect(detailOf({ action, detail })).toBe(text);
});
