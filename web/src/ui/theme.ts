import {
  Badge,
  createTheme,
  Menu,
  Modal,
  Notification,
  Tooltip,
  type CSSVariablesResolver,
} from '@mantine/core';
import { common } from './text';

// prettier-ignore
const colors = {
  brand: ['#eef0ff', '#e0e3ff', '#c7ccfe', '#a5aefc', '#8b93f8', '#6366f1', '#4f46e5', '#4338ca', '#3730a3', '#312e81'],
  dark: ['#e6e8f0', '#c3c7d6', '#a2a8bc', '#747b92', '#383d4f', '#2d3141', '#232634', '#1a1c27', '#14161f', '#0e0f16'],
  red: ['#fef2f2', '#fee2e2', '#fecaca', '#fca5a5', '#f87171', '#ef4444', '#c81e1e', '#b91c1c', '#991b1b', '#7f1d1d'],
  green: ['#ecfdf5', '#d1fae5', '#a7f3d0', '#6ee7b7', '#34d399', '#10b981', '#047857', '#036549', '#065f46', '#064e3b'],
  orange: ['#fffbeb', '#fef3c7', '#fde68a', '#fcd34d', '#fbbf24', '#f59e0b', '#b45309', '#9a4708', '#92400e', '#78350f'],
} as const;

const fontFamily =
  '"Inter Variable", system-ui, -apple-system, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

/** Shade 6 of each colour carries white text at 4.5:1. */
export const theme = createTheme({
  colors,
  primaryColor: 'brand',
  primaryShade: 6,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily,
  headings: { fontFamily, fontWeight: '650' },
  components: {
    Badge: Badge.extend({ defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } }),
    Menu: Menu.extend({
      defaultProps: { shadow: 'md', position: 'bottom-end', withInitialFocusPlaceholder: false },
    }),
    Modal: Modal.extend({
      defaultProps: { centered: true, radius: 'lg', padding: 'lg' },
      styles: { title: { fontWeight: 650, fontSize: 18, overflowWrap: 'anywhere' } },
    }),
    Notification: Notification.extend({
      styles: { description: { color: 'var(--mantine-color-text)' } },
      defaultProps: {
        closeButtonProps: {
          // Read each time, since the language may change.
          get 'aria-label'() {
            return common.close;
          },
        },
      },
    }),
    Tooltip: Tooltip.extend({
      defaultProps: {
        openDelay: 300,
        fz: 'xs',
        events: { hover: true, focus: true, touch: false },
      },
    }),
  },
});

const darkTint = (color: string): string => `color-mix(in srgb, ${color} 20%, ${colors.dark[7]})`;

/** Mantine's own secondary text is too faint for WCAG, and its dark tints sink into the page. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#181b27',
    '--mantine-color-dimmed': '#5c6378',
    '--mantine-color-placeholder': '#6b7287',
    '--canvas': '#f4f5f9',
    '--line': '#e3e5ee',
  },
  dark: {
    '--mantine-color-placeholder': '#9097ad',
    '--mantine-color-error': colors.red[4],
    '--mantine-color-brand-light': darkTint(colors.brand[5]),
    '--mantine-color-green-light': darkTint(colors.green[5]),
    '--mantine-color-orange-light': darkTint(colors.orange[5]),
    '--mantine-color-red-light': darkTint(colors.red[5]),
    '--mantine-color-gray-light': colors.dark[5],
    '--canvas': colors.dark[8],
    '--line': colors.dark[5],
  },
});
