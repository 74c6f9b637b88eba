import { defineText, plural } from '@/lib/language';

export const t = defineText({
  hint: [
    (zone: string) => `Every start and end that lies ahead, by the days of ${zone}.`,
    (zone) => `所有即将开始和结束的发布，按 ${zone} 的日期排列。`,
  ],
  nothing: ['Nothing is scheduled', '暂无排期'],
  nothingHint: [
    'A release that starts or ends at a time shows here.',
    '设定了开始或结束时间的发布会显示在这里。',
  ],
  outdated: [
    'This list may be out of date, since it could not be loaded again.',
    '未能重新载入，此列表可能已过时。',
  ],
  starts: ['Starts', '开始'],
  ends: ['Ends', '结束'],
  count: [(n: number) => plural(n, 'template'), (n) => `${n} 个模板`],
  countSoFar: [(n: number) => `At least ${plural(n, 'template')}`, (n) => `至少 ${n} 个模板`],
  until: [(time: string) => `until ${time}`, (time) => `至 ${time}`],
  showAll: [(n: number) => `Show ${n} more`, (n) => `显示其余 ${n} 个`],
  showFewer: ['Show fewer', '收起'],
  callOffAll: ['Call off all', '全部取消'],
  callOffGroup: ['Call off the joint release', '取消联合发布'],
  callOffGroupHint: [
    (n: number, time: string) => `${plural(n, 'template')} will not go live on ${time}:`,
    (n, time) => `以下 ${n} 个模板将不会在 ${time} 上线：`,
  ],
  noLongerScheduled: [
    'Nothing of it is scheduled any more: it has gone live, or has been called off.',
    '其中已没有待上线的内容：它已经上线，或已被取消。',
  ],
});
