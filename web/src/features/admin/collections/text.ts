import { defineText, plural } from '@/lib/language';

export const t = defineText({
  collections: ['Collections', '集合'],
  hint: [
    'Each template is in one. A role counts in all of them; a grant, given under Users or API tokens, in one.',
    '每个模板都属于一个集合。角色对所有集合有效；授权只对一个集合有效，可在“用户”或“API 令牌”中设置。',
  ],
  newCollection: ['New collection', '新建集合'],
  nameHint: [
    'Use a–z, 0–9 and “-”. It can never be changed.',
    '只能使用 a–z、0–9 和“-”，创建后不可更改。',
  ],
  exists: [
    'There is a collection of that name already. It was left as it is.',
    '已存在同名集合，未对其做任何修改。',
  ],
  review: ['Review', '审批'],
  reviewIn: [(name: string) => `Review releases in ${name}`, (name) => `${name} 中的发布需要审批`],
  requireReview: ['Review its releases', '发布需要审批'],
  reviewHint: [
    'A release goes live only once a publisher other than its author has approved it.',
    '发布须经提交者以外的发布者批准后才会上线。',
  ],
  switchOn: ['Switch review on', '开启审批'],
  switchOnHint: ['What is live or scheduled already stays so.', '已上线或已定时的发布不受影响。'],
  switchOff: ['Switch review off', '关闭审批'],
  switchOffHint: [
    'Any publisher can then publish alone. A release that is in review now still needs its approval.',
    '此后任何发布者都可以独自发布。正在审批中的发布仍需审批。',
  ],
  granted: ['Grants', '授权'],
  nobody: ['None', '无'],
  token: [(name: string) => `${name} (token)`, (name) => `${name}（令牌）`],
  delete: ['Delete', '删除'],
  deleteOf: [(name: string) => `Delete ${name}`, (name) => `删除 ${name}`],
  hasTemplates: [
    (n: number) =>
      `It has ${plural(n, 'template')}. Only an empty collection can be deleted, so move or erase what is in it first.`,
    (n) => `其中还有 ${n} 个模板。只有空集合才能删除，请先移走或彻底删除这些模板。`,
  ],
  stillInUse: [
    'It still has templates, perhaps in the trash. Erase them, or restore and move them.',
    '其中仍有模板（可能在回收站中）。请彻底删除它们，或恢复后移至其他集合。',
  ],
  seeTrash: ['See its trash', '查看其回收站'],
  grantsGo: ['These grants are removed with it:', '以下授权会一并移除：'],
  noGrantsGo: ['Nobody has a grant on it.', '没有人拥有此集合的授权。'],
});
