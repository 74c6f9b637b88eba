/** An entry's `detail` is stored in English, in a few fixed forms. Any other is shown as it is. */
import type { AuditEntry } from '@/api/types';
import { formatTime } from '@/lib/format';
import { common, roleText } from '@/ui/text';
import { t } from './text';

const roles: Partial<Record<string, string>> = roleText;
const role = (name = ''): string => roles[name] ?? name;

/** A name or a reason is somebody's own words, even if it looks like one of the forms. */
const IN_OWN_WORDS = /^(template\.(trashed|restored)|edition\.deleted|user\.renamed|blob\..*)$/;

const FORMS: [RegExp, (...parts: string[]) => string][] = [
  [/^(none|viewer|editor|publisher|admin|app)$/, role],
  [/^([a-z\d-]+)=(\w+)$/, (collection, granted) => `${collection}: ${role(granted)}`],
  [/^no grants$/, () => t.noGrants],
  [/^with review$/, () => t.withReview],
  [/^without review$/, () => t.withoutReview],
  [/^(\w+) to (\w+)$/, (before, after) => `${role(before)} → ${role(after)}`],
  [/^(?:revision|version) (\d+)$/, (number) => common.revision(Number(number))],
  [
    /^revision (\d+) at (\S+)$/,
    (number, time) => `${common.revision(Number(number))} · ${formatTime(time)}`,
  ],
  [
    /^revision (\d+), and (\d+) before it$/,
    (number, count) => t.withEarlier(Number(number), Number(count)),
  ],
  [
    /^(revision \d+(?: at \S+)?), sent by (.+)$/,
    (release, author) => `${detailText(release)} · ${t.sentBy(author)}`,
  ],
  [/^from (\S+)$/, (address) => t.fromAddress(address)],
  [/^by a link$/, () => t.byLink],
  [/^by single sign-on$/, () => t.bySignOn],
  [/^disabled$/, () => t.wasDisabled],
  [/^no rule matches$/, () => t.noRuleMatches],
  [/^held by (.+)$/, (holder) => t.heldBy(holder)],
  [/^until (\S+)$/, (time) => t.until(formatTime(time))],
  [/^stock (\d+)$/, (stock) => t.withStock(Number(stock))],
  [/^opens at (\S+)$/, (time) => t.opensAt(formatTime(time))],
  [/^closes at (\S+)$/, (time) => t.closesAt(formatTime(time))],
  [/^(\d+) to revision (\d+)$/, (count, number) => t.variantsAt(Number(count), Number(number))],
];

function worded(detail: string): string | undefined {
  for (const [form, word] of FORMS) {
    const match = form.exec(detail);
    if (match) return word(...match.slice(1));
  }
}

export function detailText(whole: string): string {
  // A template's entries begin with the name that it had then.
  const [, name = '', detail = whole] =
    /^(.*: )((?:revision|held by|stock|\d+ to revision) .*)$/.exec(whole) ?? [];
  const clauses = detail.split(', ').map(worded);
  const text = worded(detail) ?? (clauses.every(Boolean) && clauses.join(' · '));
  return text ? name + text : whole;
}

export function detailOf({ action, detail }: Pick<AuditEntry, 'action' | 'detail'>): string {
  if (!detail) return '';
  if (action === 'template.purged')
    return detail.replace(/(?<=: )slug ([a-z\d-]+)$/, (_, slug: string) => t.withSlug(slug));
  if (action === 'template.parent_set') return detail.replace(/(?<=: )none$/, t.noParent);
  if (action === 'template.moved') return detail.replace(/from (\S+) to (\S+)$/, '$1 → $2');
  if (action === 'user.grants_changed') return detail.split(' to ').map(detailText).join(' → ');
  return IN_OWN_WORDS.test(action) ? detail : detailText(detail);
}
