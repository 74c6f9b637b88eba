/** A whole config that an operator types as text. */
import { isObject, type JsonObject } from '@/lib/json';
import { readJson, type TextFault } from '@/lib/jsonText';
import { defineText } from '@/lib/language';

export const faultText = defineText<Record<TextFault['kind'], string>>({
  syntax: ['This is not a valid JSON object yet.', '当前内容还不是有效的 JSON 对象。'],
  repeatedKey: ['A key is given twice.', '有重复的键。'],
  inexactNumber: [
    'A number cannot be stored exactly. Shorten it, or put it in quotes.',
    '有数字无法精确保存。请缩短它，或加上引号。',
  ],
});

type Reading = { config: JsonObject; fault?: undefined } | { config?: undefined; fault: TextFault };

export function readConfig(text: string): Reading {
  const { value, fault } = readJson(text);
  if (fault) return { fault };
  return isObject(value)
    ? { config: value }
    : { fault: { kind: 'syntax', from: 0, to: text.length } };
}
