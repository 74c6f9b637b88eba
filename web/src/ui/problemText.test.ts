import { afterEach, expect, test } from 'vitest';
import { ApiError } from '@/api/problem';
import type { Problem } from '@/api/types';
import { language } from '@/lib/language';
import { Schema } from '@/lib/schema';
import openApi from '../../../docs/openapi.json';
import { errorText } from './fieldErrors';
import { describeError } from './problemText';

afterEach(() => language.set('en'));

test("no refusal shows the API's wording, or any English in Chinese", () => {
  language.set('zh-CN');
  const shown = [...openApi.components.schemas.Code.enum, 'of_a_later_version'].map((code) => {
    const problem = { status: 400, code, title: 'Refused', detail: 'Mend it.' } as Problem;
    return Object.values(describeError(new ApiError(problem))).join();
  });
  expect(shown.filter((text) => /[a-z]/i.test(text))).toEqual([]);
});

test.each([
  [{ path: '/size', rule: 'maximum', limit: 4 }, '不能大于 4。'],
  [{ path: '/size', rule: 'type' }, '请输入 64 位范围内的整数。'],
  [{ path: '', rule: 'required', limit: 'size' }, '“size”不能为空。'],
  [{ path: '/size', rule: 'oneOf' }, '配置结构不允许此值。'],
])('a refused value is explained from its rule: %o', (error, text) => {
  language.set('zh-CN');
  const schema = new Schema({ properties: { size: { type: 'integer' } } });
  expect(errorText(schema, { ...error, message: 'Mend it.' })).toBe(text);
});
