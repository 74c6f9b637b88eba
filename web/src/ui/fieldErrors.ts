/** Why the server refused a value, in the operator's language. */
import type { FieldError } from '@/api/types';
import { stringifyJson } from '@/lib/jsonText';
import { defineText } from '@/lib/language';
import { isBrokenLink } from '@/lib/links';
import { child } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';
import { fieldName } from './workspace';

type Wording = (limit: string) => string;

const t = defineText({
  color: ['Use #RGB, #RRGGBB or #RRGGBBAA.', '请使用 #RGB、#RRGGBB 或 #RRGGBBAA 格式。'],
  cssColor: [
    'Use a CSS colour, such as #008080, teal or rgb(0 128 128 / 50%).',
    '请使用 CSS 颜色，如 #008080、teal 或 rgb(0 128 128 / 50%)。',
  ],
  number: [
    'Enter a number such as 4.5, with no more digits than can be stored exactly.',
    '请输入数字（如 4.5），位数不能超出可精确保存的范围。',
  ],
  integer: ['Enter a whole number that fits in 64 bits.', '请输入 64 位范围内的整数。'],
  pattern: [(form: string) => `This must match ${form}`, (form) => `必须符合格式 ${form}`],
  required: [(name: string) => `“${name}” must have a value.`, (name) => `“${name}”不能为空。`],
  other: ['The schema does not allow this value.', '配置结构不允许此值。'],
});

const ruleText: Partial<Record<string, Wording>> = defineText<Record<string, Wording>>({
  type: [() => 'This is the wrong kind of value.', () => '值的类型不正确。'],
  enum: [() => 'This is not one of the choices.', () => '不在可选值之中。'],
  minimum: [(n) => `This must be at least ${n}.`, (n) => `不能小于 ${n}。`],
  maximum: [(n) => `This must be at most ${n}.`, (n) => `不能大于 ${n}。`],
  exclusiveMinimum: [(n) => `This must be more than ${n}.`, (n) => `必须大于 ${n}。`],
  exclusiveMaximum: [(n) => `This must be less than ${n}.`, (n) => `必须小于 ${n}。`],
  multipleOf: [(n) => `This must be a multiple of ${n}.`, (n) => `必须是 ${n} 的倍数。`],
  minLength: [(n) => `The length must be at least ${n}.`, (n) => `至少需要 ${n} 个字符。`],
  maxLength: [(n) => `The length must be at most ${n}.`, (n) => `最多 ${n} 个字符。`],
  minItems: [(n) => `The list needs at least ${n}.`, (n) => `列表至少需要 ${n} 项。`],
  maxItems: [(n) => `The list takes at most ${n}.`, (n) => `列表最多 ${n} 项。`],
  additionalProperties: [
    (near) => `The schema has no such field.${near && ` The nearest is ${near}.`}`,
    (near) => `配置结构中没有此字段。${near && `最接近的是 ${near}。`}`,
  ],
  missing_color: [
    () => 'This is linked to a colour that is not set. Set that one, or link to another.',
    () => '关联的颜色尚未设置。请先设置它，或改为关联其他颜色。',
  ],
  color_cycle: [
    () => 'This link leads back to itself. Give one colour on the way a value of its own.',
    () => '此关联形成了循环。请为其中一个颜色设置具体的值。',
  ],
  misplaced_auto: [
    () => 'Only the colour of a text or an icon can be automatic.',
    () => '只有文字或图标的颜色可以设为自动。',
  ],
  unknown_field: [() => 'No room could change this field.', () => '房间无法修改此字段。'],
  missing_file: [() => 'The template has no such file.', () => '模板中没有此文件。'],
  too_large: [() => 'This makes the config too large.', () => '此值会使配置超出大小限制。'],
  malformed_body: [() => 'This cannot be stored as it is.', () => '此内容无法原样保存。'],
});

export function errorText(root: Schema, { path, rule, limit, message }: FieldError): string {
  const schema = root.atPath(path);
  const isAboutLink = isBrokenLink(rule) || rule === 'misplaced_auto';
  if (schema.takesCssColor && !isAboutLink) return t.cssColor;
  const takesAnyHex = ['#abc', '#ABCDEF', '#abcdef80'].every((hex) => schema.fitsPattern(hex));
  if (schema.kind === 'color' && !schema.takesCssColor && takesAnyHex) return t.color;
  // A job that an older version ran has only the server's words.
  if (!rule) return message;
  if (rule === 'pattern' && schema.pattern) return t.pattern(schema.pattern);
  if (rule === 'type' && schema.kind === 'number') return schema.isInteger ? t.integer : t.number;
  if (rule === 'required') return t.required(fieldName(root, child(path, String(limit))));
  return ruleText[rule]?.(limit == null ? '' : stringifyJson(limit)) ?? t.other;
}

/** For where the field itself is not beside the message. */
export function namedErrorText(root: Schema, error: FieldError): string {
  const text = errorText(root, error);
  return error.rule === 'required' ? text : `${fieldName(root, error.path)}: ${text}`;
}
