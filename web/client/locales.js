// Chooses among the languages that a theme is named in.

/**
 * For each preferred locale in turn, and then English: the same tag, the same region, the same
 * script (`zh-TW` finds `zh-Hant`), or the same language. Failing all those, the first.
 * @param {string[]} offered @param {readonly string[]} preferred
 */
export function nearestLocale(offered, preferred) {
  const candidates = offered.map(formsOf);
  for (const wanted of [...preferred, 'en'].map(formsOf)) {
    for (const [level, form] of wanted.entries()) {
      const found = candidates.findIndex((forms) => forms[level] === form);
      if (found >= 0) return offered[found];
    }
  }
  return offered[0];
}

/** From the most exact to the least. @param {string} tag */
function formsOf(tag) {
  try {
    const { language, script, region } = new Intl.Locale(tag.replaceAll('_', '-')).maximize();
    return [
      tag.toLowerCase(),
      `${language}-${script}-${region}`,
      `${language}-${script}`,
      language,
    ];
  } catch {
    return [tag.toLowerCase()];
  }
}
