// Builds Android and iOS resources from theme.tokens.json, with Style Dictionary 5.
const isColor = (token) => token.$type === 'color';
const isSize = (token) => token.$type === 'dimension';
const isDark = (token) => token.path[0] === 'dark';

// Android chooses between `values` and `values-night`, so both use the light names.
const android = (folder, isInMode, transforms = []) => ({
  transformGroup: 'android',
  transforms: ['size/textInSp', ...transforms],
  // Sizes are in px, which Style Dictionary would take for rem.
  basePxFontSize: 1,
  buildPath: `build/android/${folder}/`,
  files: [
    {
      destination: 'colors.xml',
      format: 'android/colors',
      filter: (it) => isInMode(it) && isColor(it),
    },
    {
      destination: 'dimens.xml',
      format: 'android/dimens',
      filter: (it) => isInMode(it) && isSize(it),
    },
  ],
});

export default {
  source: ['theme.tokens.json'],
  hooks: {
    transforms: {
      'name/withoutDark': {
        type: 'name',
        transform: (token) =>
          isDark(token) ? token.name.replace(/^dark_/, '') : `light_${token.name}`,
      },
      'size/textInSp': {
        type: 'value',
        filter: (token) => token.path.includes('typography') && isSize(token),
        transform: (token) => token.$value.replace('dp', 'sp'),
      },
    },
  },
  platforms: {
    android: android('values', (token) => !isDark(token)),
    androidNight: android('values-night', isDark, ['name/withoutDark']),
    ios: {
      transformGroup: 'ios-swift',
      basePxFontSize: 1,
      buildPath: 'build/ios/',
      files: [
        {
          destination: 'Theme.swift',
          format: 'ios-swift/enum.swift',
          options: { className: 'Theme' },
          filter: (token) => isColor(token) || isSize(token),
        },
      ],
    },
  },
};
