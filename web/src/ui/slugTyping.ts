/** For an input that takes lower-case letters, digits and `-`. */
export const slugTyping = {
  pattern: '[a-z0-9\\-]+',
  autoComplete: 'off',
  autoCapitalize: 'none',
  spellCheck: false,
};
