import { defineText, plural } from '@/lib/language';

export const t = defineText({
  variants: ['Variants', '变体'],
  variantOf: [(name: string) => `Variant of ${name}`, (name) => `${name} 的变体`],
  parent: ['Parent', '父模板'],
  behind: ['Behind', '待更新'],
  behindParent: ['Behind its parent', '落后于父模板'],
  upToDate: ['Up to date', '已是最新'],
  parentInTrash: ['The parent is in the trash', '父模板在回收站中'],
  follows: [(n: number) => `It follows revision ${n}.`, (n) => `它跟随版本 ${n}。`],
  parentIsAt: [(n: number) => `The parent is at revision ${n}.`, (n) => `父模板已到版本 ${n}。`],
  updateThere: ['Update it from the parent', '前往父模板更新'],
  count: [(n: number) => plural(n, 'variant'), (n) => `${n} 个变体`],
  behindCount: [(n: number) => `${n.toLocaleString('en')} behind`, (n) => `${n} 个待更新`],
  none: ['No variants yet', '还没有变体'],
  noneHint: [
    'A variant is a copy that takes this template’s later changes, and keeps what it has changed itself.',
    '变体是此模板的副本：它能接收此模板之后的修改，同时保留自己改过的内容。',
  ],
  search: ['Search variants', '搜索变体'],
  noMatch: ['No variant matches', '没有匹配的变体'],
  live: ['Live', '线上'],
  heldBy: [(name: string) => `Held by ${name}`, (name) => `${name} 独占中`],
  ownsNothing: ['It has nothing of its own.', '没有自有内容。'],
  ownedBy: [(name: string) => `Own values of ${name}`, (name) => `${name} 的自有值`],
  publish: ['Publish with variants', '连同变体一起发布'],

  make: ['Make a variant', '新建变体'],
  makeHint: [
    (name: string) => `It starts as a copy of ${name}. What you then change in it stays its own.`,
    (name) => `它以 ${name} 的副本开始，之后你在其中修改的内容将成为其自有值。`,
  ],

  adopt: ['Adopt a copy', '将副本设为变体'],
  adoptHint: [
    'It becomes a variant of this template. None of its values change: what differs becomes its own.',
    '所选模板将成为此模板的变体。它的值不会改变：不同之处将成为其自有值。',
  ],
  adoptButton: ['Adopt', '设为变体'],
  template: ['Template', '模板'],
  findTemplate: ['Search by name', '按名称搜索'],
  noCandidate: ['No template with this schema matches', '没有结构相同且匹配的模板'],
  becomeOwn: [
    (n: number) => `${plural(n, 'difference')} will be its own.`,
    (n) => `${n} 处不同将成为其自有值。`,
  ],
  leavesParent: [
    (name: string) => `It stops being a variant of ${name}.`,
    (name) => `它将不再是 ${name} 的变体。`,
  ],
  adopted: [(name: string) => `${name} is a variant now`, (name) => `${name} 已成为变体`],

  detach: ['Detach', '解除关联'],
  detachOf: [(name: string) => `Detach ${name}`, (name) => `解除 ${name} 的关联`],
  detachHint: [
    (parent: string) =>
      `It keeps every value and file, and takes no more updates from ${parent}. If you adopt it again, all that differs by then becomes its own.`,
    (parent) =>
      `它会保留所有值和文件，但不再接收 ${parent} 的更新。若再次设为变体，届时的所有不同之处都将成为其自有值。`,
  ],

  update: ['Update variants', '更新变体'],
  updateTo: [(n: number) => `Update the variants to revision ${n}`, (n) => `将变体更新到版本 ${n}`],
  updateCount: [(n: number) => `Update ${plural(n, 'variant')}`, (n) => `更新 ${n} 个变体`],
  updateHint: [
    (changing: number, all: number) =>
      `This changes ${changing.toLocaleString('en')} of ${plural(all, 'variant')}. All are updated or none is, and apps see nothing until they are published.`,
    (changing, all) =>
      `${all} 个变体中有 ${changing} 个会发生变化。要么全部更新，要么全不更新；发布之前应用不受影响。`,
  ],
  changes: ['Changes', '将修改'],
  keeps: ['Keeps its own', '保留自有值'],
  unchanged: ['Nothing changes', '没有变化'],
  stoppedBy: ['The update is stopped by', '更新因以下变体而中止：'],
  checkAgain: ['Check again', '重新检查'],
  updated: [(n: number) => `${plural(n, 'variant')} updated`, (n) => `已更新 ${n} 个变体`],
});
