import { language } from './language';

export function formatBytes(bytes: number): string {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  const amount = bytes / 1024 ** power;
  return `${amount.toLocaleString(language.get(), { maximumFractionDigits: 1 })} ${units[power]}`;
}

export function formatTime(time: string): string {
  return new Date(time).toLocaleString(language.get(), { dateStyle: 'medium', timeStyle: 'short' });
}

/** To the second, for things that come in quick succession. */
export function formatExactTime(time: string): string {
  return new Date(time).toLocaleString(language.get(), { dateStyle: 'medium', timeStyle: 'long' });
}

/** For a time that people in other zones also go by, such as "1 Feb 2027, 20:00 GMT+8". */
export function formatZonedTime(time: string): string {
  const zone = new Intl.DateTimeFormat(language.get(), { timeZoneName: 'shortOffset' })
    .formatToParts(new Date(time))
    .find(({ type }) => type === 'timeZoneName');
  const timeStyle = new Date(time).getSeconds() === 0 ? 'short' : 'medium';
  const local = new Date(time).toLocaleString(language.get(), { dateStyle: 'medium', timeStyle });
  return `${local} ${zone?.value ?? ''}`;
}

/** As a `datetime-local` input spells it: in the browser's zone, and with seconds if it has any. */
export function formatForInput(time: string): string {
  const offset = new Date(time).getTimezoneOffset() * 60_000;
  return new Date(Date.parse(time) - offset).toISOString().slice(0, 19).replace(/:00$/, '');
}

/** In the browser's zone, such as "Monday, 1 February 2027". */
export function formatDay(time: string): string {
  return new Date(time).toLocaleDateString(language.get(), { dateStyle: 'full' });
}

const SECONDS_IN = [
  ['year', 31_536_000],
  ['month', 2_592_000],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** Such as "5 minutes ago" or "in 2 days". Nothing if it is within a minute of `now`. */
export function formatRelative(time: string, now: number): string | undefined {
  const seconds = (Date.parse(time) - now) / 1000;
  const step = SECONDS_IN.find(([, length]) => Math.abs(seconds) >= length);
  const format = new Intl.RelativeTimeFormat(language.get());
  return step && format.format(Math.round(seconds / step[1]), step[0]);
}

/** Such as "2:05". */
export function formatDuration(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;
}
