import { expect, test } from 'vitest';
import { localeName, readLocale } from './locales';

test('a language tag is spelt as apps spell it, and a word is none', () => {
  const typed = ['zh_hans', 'PT-br', 'french', '中文'];
  expect(typed.map(readLocale)).toEqual(['zh-Hans', 'pt-BR', undefined, undefined]);
  expect(['fr', 'no such tag'].map(localeName)).toEqual(['French', 'no such tag']);
});
