import { afterEach, expect, test } from 'vitest';
import { language } from '@/lib/language';
import { detailOf, detailText } from './auditDetail';

afterEach(() => language.set('en'));

test.each([
  ['viewer to admin', '查看者 → 管理员'],
  ['Spring: a lounge: revision 3', 'Spring: a lounge: 版本 3'],
  ['Lounge: held by ops-a', 'Lounge: 原独占者：ops-a'],
  ['Lounge: revision 3, and 2 before it', 'Lounge: 版本 3 及此前的 2 次发布'],
  ['Lounge: something new', 'Lounge: something new'],
])('%j reads %j in Chinese', (detail, text) => {
  language.set('zh-CN');
  expect(detailText(detail)).toBe(text);
});

test.each([
  ['template.purged', 'Lounge: slug spring-1', 'Lounge: 别名 spring-1'],
  ['template.purged', 'admin', 'admin'],
  ['template.parent_set', 'Jade: none', 'Jade: 不再跟随父模板'],
  ['template.variants_updated', 'Red: 3 to revision 5', 'Red: 3 个变体更新到版本 5'],
  [
    'edition.stored',
    'Jade: stock 5, closes at 2030-02-01T12:00',
    'Jade: 库存 5 · 2030年2月1日 12:00 截止',
  ],
  [
    'release.published',
    'Jade: revision 2, until 2030-02-01T12:00',
    'Jade: 版本 2 · 至 2030年2月1日 12:00',
  ],
  ['template.moved', 'Jade: from default to to', 'Jade: default → to'],
  ['user.created', 'none, agency=editor', '仅限授权 · agency: 编辑者'],
  ['user.grants_changed', 'no grants to a=admin, to=viewer', '无授权 → a: 管理员 · to: 查看者'],
  [
    'release.approved',
    'Jade: revision 2 at 2030-02-01T12:00, sent by ops-a, QA',
    'Jade: 版本 2 · 2030年2月1日 12:00 · 由 ops-a, QA 提交',
  ],
  ['user.signed_in', 'from ::1, by single sign-on', '来自 ::1 · 通过单点登录'],
  ['user.sign_in_failed', 'no rule matches', '没有规则授予其权限'],
  ['user.renamed', 'admin to editor', 'admin to editor'],
  ['edition.deleted', 'stock 5', 'stock 5'],
  ['blob.taken_down', 'from legal', 'from legal'],
] as const)('of %s, %j reads %j in Chinese', (action, detail, text) => {
  language.set('zh-CN');
  expect(detailOf({ action, detail })).toBe(text);
});
