import { defineText, plural } from '@/lib/language';

export const t = defineText({
  search: ['Search templates', '搜索模板'],
  show: ['Show', '显示'],
  all: ['All', '全部'],
  allCollections: ['All collections', '全部集合'],
  inCollection: [(name: string) => `In the collection ${name}`, (name) => `属于集合 ${name}`],
  trash: ['Trash', '回收站'],
  newTemplate: ['New template', '新建模板'],
  none: ['No templates yet', '还没有模板'],
  noneHint: [
    'Begin with a starter theme, or with a ZIP from your designer.',
    '从内置主题开始，或导入设计师提供的 ZIP。',
  ],
  noMatch: ['No template matches', '没有匹配的模板'],
  emptyTrash: ['The trash is empty', '回收站是空的'],
  emptyTrashHint: [
    'A template in the trash can be brought back, with its history and files.',
    '回收站中的模板可以连同历史与文件一起恢复。',
  ],
  live: ['Live', '已发布'],
  liveBehind: ['Live, with newer edits', '已发布，有新修改'],
  scheduled: ['Scheduled', '已定时'],
  in_review: ['In review', '待审核'],
  trashedBy: [(name: string) => `Trashed by ${name}`, (name) => `由 ${name} 移入`],
  trashed: ['Trashed', '已移入'],
  draft: ['Draft', '草稿'],
  uploading: ['Uploading', '上传中'],
  heldBy: [(name: string) => `Held by ${name}`, (name) => `${name} 独占中`],
  variantOf: [(name: string) => `Variant of ${name}`, (name) => `${name} 的变体`],
  variants: [(n: number) => plural(n, 'variant'), (n) => `${n} 个变体`],
  claimed: [
    (claimed: number, stock: number) =>
      `${claimed.toLocaleString('en')} of ${stock.toLocaleString('en')} claimed`,
    (claimed, stock) => `已领取 ${claimed} / ${stock}`,
  ],
  soldOut: [
    (stock: number) => `Sold out · ${stock.toLocaleString('en')}`,
    (stock) => `已售罄 · ${stock}`,
  ],
  select: [(name: string) => `Select ${name}`, (name) => `选择 ${name}`],
  selection: ['Selection', '已选模板'],
  selected: [(n: number) => `${n} selected`, (n) => `已选 ${n} 个`],
  selectAll: ['Select all that match', '全选当前结果'],
  clearSelection: ['Clear', '清除'],
  selectionFull: [
    (n: number) => `One release takes up to ${n} templates, so no more can be selected.`,
    (n) => `一次最多发布 ${n} 个模板，无法再选择更多。`,
  ],
  publishSelection: ['Publish or schedule', '发布或定时发布'],
  makeVariant: ['Make a variant', '创建变体'],
  publishWithVariants: ['Publish with variants', '连同变体一起发布'],
  actions: [(name: string) => `Actions for ${name}`, (name) => `${name} 的操作`],
  duplicate: ['Make a copy', '创建副本'],
  copyOf: [(name: string) => `${name} (copy)`, (name) => `${name}（副本）`],
  renamedMeanwhile: [
    (who: string, name: string) => `${who} has renamed it to “${name}”. Save again to use yours.`,
    (who, name) => `${who} 已将其重命名为“${name}”。再次保存即可改用你的名称。`,
  ],
  export: ['Download as ZIP', '下载 ZIP'],
  moveToTrash: ['Move to trash', '移至回收站'],
  trashHint: [
    (name: string) =>
      `“${name}” can be restored from the trash, but any preview links end for good.`,
    (name) => `“${name}”之后可以从回收站恢复，但其预览链接将永久失效。`,
  ],
  lastSaved: [
    (n: number, who: string) => `Its last revision is ${n}, by ${who}.`,
    (n, who) => `最新版本是 ${who} 保存的版本 ${n}。`,
  ],
  firstValues: ['First values', '初始值'],
  firstValuesHint: [
    'This schema requires these. They can be changed later.',
    '此配置结构要求填写这些值，之后仍可修改。',
  ],
  trashLiveHint: [
    'It is live: apps will no longer be able to fetch it.',
    '该模板已发布：应用将无法再获取它。',
  ],
  restore: ['Restore', '恢复'],
  purge: ['Erase for good', '彻底删除'],
  purgeOf: [(name: string) => `Erase ${name} for good`, (name) => `彻底删除 ${name}`],
  purgeHint: [
    (name: string) =>
      `“${name}” is erased with its history, its releases and the files that no other template has.`,
    (name) => `“${name}”及其历史、发布记录和其他模板未使用的文件都将被删除。`,
  ],
  purgesClaims: [
    (n: number) => `Its limited edition is erased too, with ${plural(n, 'claim')} by users.`,
    (n) => `其限量设置以及用户的 ${n} 条领取记录也将被删除。`,
  ],
  purgeLeavesVariants: [
    (n: number) => `It leaves ${plural(n, 'variant')} with no parent.`,
    (n) => `其 ${n} 个变体将不再有父模板。`,
  ],
  purgeIsFinal: ['This cannot be undone.', '此操作无法撤销。'],
  purged: [(name: string) => `“${name}” has been erased.`, (name) => `“${name}”已彻底删除。`],
  restoredMeanwhile: [
    (name: string) => `Somebody has taken “${name}” out of the trash, so it cannot be erased.`,
    (name) => `“${name}”已被他人从回收站恢复，因此无法彻底删除。`,
  ],
  purgedMeanwhile: [
    (name: string) => `“${name}” has already been erased.`,
    (name) => `“${name}”此前已被彻底删除。`,
  ],
  startFrom: ['Start from', '创建方式'],
  starter: ['Starter', '内置主题'],
  zip: ['ZIP', 'ZIP 文件'],
  blank: ['Blank', '空白'],
  zipFile: ['ZIP file', 'ZIP 文件'],
  chooseZip: ['Choose a file', '选择文件'],
  zipHint: [
    'With a theme.json, or with background, icons/ and animations/.',
    '包含 theme.json，或 background、icons/ 与 animations/。',
  ],
  schema: ['Schema', '配置结构'],
  schemaHint: [
    'chat-room has a form and a preview; any takes any JSON object.',
    'chat-room 提供表单与预览；any 接受任意 JSON 对象。',
  ],
  rename: ['Rename', '重命名'],
});

export const starterText: Readonly<Record<string, string>> = defineText({
  light: ['Light', '浅色'],
  dark: ['Dark', '深色'],
  festive: ['Festive', '节日'],
});
