import { defineText, plural } from '@/lib/language';

export const t = defineText({
  revisions: ['Revisions', '版本列表'],
  field: ['Field', '字段'],
  anyField: ['Any field', '全部字段'],
  person: ['Person', '操作者'],
  anybody: ['Anybody', '所有人'],
  noMatch: ['No revision matches', '没有匹配的版本'],
  gaveSlug: [(slug: string) => `Gave it the slug “${slug}”`, (slug) => `设置了别名“${slug}”`],
  changes: ['Changes', '修改内容'],
  created: ['Created', '创建模板'],
  renamed: [(name: string) => `Renamed to “${name}”`, (name) => `重命名为“${name}”`],
  restored: [(n: number) => `Restored revision ${n}`, (n) => `恢复到版本 ${n}`],
  undid: [(n: number) => `Undid revision ${n}`, (n) => `撤销了版本 ${n}`],
  uploaded: [(n: number) => `Uploaded ${plural(n, 'file')}`, (n) => `上传了 ${n} 个文件`],
  uploadedAndChanged: [
    (files: number, fields: number) =>
      `Changed ${plural(files, 'file')} and ${plural(fields, 'field')}`,
    (files, fields) => `修改了 ${files} 个文件和 ${fields} 个字段`,
  ],
  deletedFile: ['Deleted a file', '删除了文件'],
  changedFields: [(n: number) => `Changed ${plural(n, 'field')}`, (n) => `修改了 ${n} 个字段`],
  createdAsVariant: ['Created as a variant', '创建为变体'],
  tookFromParent: [
    (n: number) => `Updated from the parent’s revision ${n}`,
    (n) => `已更新到父模板的版本 ${n}`,
  ],
  resetMany: [
    (n: number) => `Reset ${n} values to the parent’s`,
    (n) => `将 ${n} 项重置为跟随父模板`,
  ],
  tookFromHidden: ['Updated from its parent', '已从父模板更新'],
  changedParent: ['Changed which template it follows', '更改了所跟随的模板'],
  adopted: ['Became a variant', '成为变体'],
  detached: ['Detached from its parent', '解除了与父模板的关联'],
  parent: ['Parent:', '父模板：'],
  live: ['Live', '线上'],
  undo: ['Undo this change', '撤销此修改'],
  undoHint: [
    (n: number) => `A new revision takes back what revision ${n} changed. Later edits stay.`,
    (n) => `将新建一个版本来撤销版本 ${n} 的修改，之后的修改会保留。`,
  ],
  restore: ['Restore this revision', '恢复到此版本'],
  restoreHint: [
    (n: number) =>
      `A new revision puts the config and the files back as they were at revision ${n}. The history keeps everything since.`,
    (n) => `将新建一个版本，把配置和文件恢复到版本 ${n} 时的状态。其后的历史仍会保留。`,
  ],
  publish: ['Review for publishing', '审阅并发布'],
});
