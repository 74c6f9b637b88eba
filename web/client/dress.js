// Puts the properties of the server's stylesheet on elements, in place of the page's root.

/** @typedef {ElementCSSInlineStyle & Element} Styled */
/** @typedef {{ light: Map<string, string>, dark: Map<string, string> }} Outfit */

/** @type {Map<Styled, Outfit>} */
const outfits = new Map();
/** @type {MediaQueryList | undefined} */
let prefersDark;

/** @param {Styled} element @param {string} css @param {Record<string, string>} images */
export function dress(element, css, images) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  // The first is `:root`, and the second the dark values. A media rule repeats the second.
  const [light, dark] = [...sheet.cssRules].filter((rule) => rule instanceof CSSStyleRule);
  outfits.set(element, { light: propertiesOf(light, images), dark: propertiesOf(dark, images) });
  if (!prefersDark) {
    prefersDark = matchMedia('(prefers-color-scheme: dark)');
    prefersDark.addEventListener('change', paintAll);
    const scope = { subtree: true, attributeFilter: ['data-theme'] };
    new MutationObserver(paintAll).observe(document, scope);
  }
  paintAll();
}

/** @param {Styled} element */
export function undress(element) {
  outfits.delete(element);
  paint(element, new Map());
  paintAll();
}

/** @param {CSSStyleRule | undefined} rule @param {Record<string, string>} images */
function propertiesOf(rule, images) {
  const properties = new Map();
  for (const name of rule?.style ?? []) {
    const value = rule?.style.getPropertyValue(name) ?? '';
    const local = images[/^url\("(.*)"\)$/.exec(value)?.[1] ?? ''];
    properties.set(name, local ? `url("${local}")` : value);
  }
  return properties;
}

function paintAll() {
  // What any look sets is reset on the others, so that a room inside a room inherits nothing.
  /** @type {Map<string, string>} */
  const resets = new Map();
  for (const { light, dark } of outfits.values())
    for (const name of [...light.keys(), ...dark.keys()]) resets.set(name, 'initial');
  for (const [element, { light, dark }] of outfits)
    paint(element, new Map([...resets, ...light, ...(isDark(element) ? dark : [])]));
}

/** @param {Styled} element */
function isDark(element) {
  const chooser = element.closest('[data-theme="dark"], [data-theme="light"]');
  const chosen = (chooser ?? document.documentElement).getAttribute('data-theme');
  return chosen === 'dark' || (chosen !== 'light' && prefersDark?.matches);
}

/** @param {Styled} element @param {Map<string, string>} properties */
function paint({ style }, properties) {
  for (const name of [...style])
    if (name.startsWith('--tk-') && !properties.has(name)) style.removeProperty(name);
  for (const [name, value] of properties)
    if (style.getPropertyValue(name) !== value) style.setProperty(name, value);
}
