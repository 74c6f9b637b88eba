/** The language tags under which a listing has its names. */
import { language } from '@/lib/language';

// prettier-ignore
export const USUAL_LOCALES = [
  'en', 'zh-Hans', 'zh-Hant', 'ar', 'de', 'es', 'fr', 'hi', 'id', 'ja', 'ko', 'pt', 'ru', 'th', 'tr', 'vi',
];

/** As apps spell it: `zh_hans` is `zh-Hans`. Nothing for what is no language tag. */
export function readLocale(typed: string): string | undefined {
  try {
    const [tag] = Intl.getCanonicalLocales(typed.replaceAll('_', '-'));
    // A whole word, such as "french", is a well-formed tag that no phone asks for.
    return tag && /^[a-z]{2,3}(-|$)/.test(tag) ? tag : undefined;
  } catch {
    return undefined;
  }
}

export function localeName(tag: string): string {
  const names = new Intl.DisplayNames(language.get(), { type: 'language' });
  return (readLocale(tag) === tag && names.of(tag)) || tag;
}
