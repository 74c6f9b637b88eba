import { defineText, plural } from '@/lib/language';

export const t = defineText({
  title: ['Publish together', '联合发布'],
  hint: [
    'All of them go live at one instant, or none does. Each gets the revision shown here, without later edits.',
    '所有模板同时上线，否则全部不上线。发布的是此处显示的版本，不含之后的修改。',
  ],
  reading: [
    (done: number, all: number) => `Checking ${done} of ${all}`,
    (done, all) => `正在检查 ${done} / ${all}`,
  ],
  reload: ['Load the latest', '载入最新版本'],
  nothing: ['No template is selected', '尚未选择模板'],
  nothingHint: ['Tick the ones to publish in the gallery.', '请在模板列表中勾选要发布的模板。'],
  include: [(name: string) => `Include ${name}`, (name) => `包含 ${name}`],
  included: [
    (n: number, all: number) => `${n} of ${plural(all, 'template')}`,
    (n, all) => `已包含 ${n} / ${all} 个模板`,
  ],
  onlyFlagged: [(n: number) => `Show only the ${n} with warnings`, (n) => `只看有提醒的 ${n} 个`],
  leftOut: ['Left out', '不发布'],
  first: ['Nothing is live before it', '此前没有线上版本'],
  replaces: [(n: number) => `Replaces revision ${n}`, (n) => `取代版本 ${n}`],
  again: ['The same revision as before', '与此前的版本相同'],
  keepsEnd: [(time: string) => `Keeps its end, ${time}`, (time) => `沿用结束时间 ${time}`],
  changesEnd: [
    (time: string) => `Changes its end from ${time}`,
    (time) => `修改原定的结束时间 ${time}`,
  ],
  losesEnd: [(time: string) => `No longer ends ${time}`, (time) => `不再于 ${time} 结束`],
  undone: [
    'A later schedule of an older revision would undo it. You are asked about that next.',
    '之后定时发布的较旧版本会覆盖它，提交时将请你确认。',
  ],
  noFindings: ['No findings', '检查未发现问题'],
  findings: [(n: number) => plural(n, 'finding'), (n) => `${n} 项检查提醒`],
  unchecked: ['The checks could not be run', '未能完成检查'],
  behind: [
    (name: string, follows: number, newest: number) =>
      `Behind ${name}: it follows revision ${follows}, and the newest is ${newest}.`,
    (name, follows, newest) =>
      `落后于 ${name}：它跟随的是版本 ${follows}，而最新版本是 ${newest}。`,
  ],
  updateVariants: ['Update the variants', '更新变体'],
  someBehind: [
    (n: number) =>
      n === 1
        ? '1 variant is behind its parent, and would go live without its latest changes.'
        : `${n} variants are behind their parent, and would go live without its latest changes.`,
    (n) => `${n} 个变体落后于父模板，上线时将不含父模板的最新修改。`,
  ],
  someRevived: [
    (n: number) => `This brings back ${plural(n, 'theme')} that will have ended.`,
    (n) => `这会使 ${n} 个届时已结束的主题重新上架。`,
  ],
  absentVariants: [(n: number) => `Without ${n} of its variants`, (n) => `不含它的 ${n} 个变体`],
  gone: [
    (names: string) => `In the trash, erased or out of your reach, and so left out: ${names}`,
    (names) => `以下模板已在回收站、已删除或无权访问，不会发布：${names}`,
  ],
  notPermitted: [
    (names: string) => `You are not a publisher where these are, so they are left out: ${names}`,
    (names) => `你在以下模板所在的集合中没有发布权限，它们不会发布：${names}`,
  ],
  tooMany: [
    (most: number, over: number) => `One release takes up to ${most} templates. Untick ${over}.`,
    (most, over) => `一次最多发布 ${most} 个模板，请取消勾选 ${over} 个。`,
  ],
  publish: [(n: number) => `Publish ${plural(n, 'template')}`, (n) => `发布 ${n} 个模板`],
  schedule: [(n: number) => `Schedule ${plural(n, 'template')}`, (n) => `定时发布 ${n} 个模板`],
  submit: [
    (n: number) => `Send ${plural(n, 'template')} for review`,
    (n) => `提交 ${n} 个模板审核`,
  ],
  needsReview: ['Needs review', '需要审核'],
  someNeedReview: [
    (n: number) => `${n} of them ${n === 1 ? 'needs' : 'need'} review, so all of them wait for it.`,
    (n) => `其中 ${n} 个需要审核，因此全部模板都要等待审核。`,
  ],
  submitted: [
    (n: number) => `Sent ${plural(n, 'template')} for review`,
    (n) => `已提交 ${n} 个模板审核`,
  ],
  refused: [
    (name: string) => `“${name}” stopped the release, so nothing was published.`,
    (name) => `“${name}”无法发布，因此没有发布任何模板。`,
  ],
  leaveOut: ['Leave it out', '不发布它'],
  open: ['Open it', '打开它'],
  published: [(n: number) => `Published ${plural(n, 'template')}`, (n) => `已发布 ${n} 个模板`],
  scheduled: [(n: number) => `Scheduled ${plural(n, 'template')}`, (n) => `已定时发布 ${n} 个模板`],
  from: [(start: string) => `From ${start}`, (start) => `${start} 开始`],
  fromUntil: [
    (start: string, end: string) => `From ${start} until ${end}`,
    (start, end) => `${start} 开始，${end} 结束`,
  ],
  untilApproved: [
    'None of them is live or scheduled until another publisher approves.',
    '在另一位发布者批准之前，它们都不会上线或进入排期。',
  ],
  toSchedule: ['See the schedule', '查看排期'],
  toGallery: ['Go to the templates', '前往模板列表'],
});

export function inPlaceOf(replaces: number | null, revision: number): string {
  return replaces === null ? t.first : replaces === revision ? t.again : t.replaces(replaces);
}
