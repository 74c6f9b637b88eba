import type { Transfer } from '@/api/transfers';
import { defineText, plural } from '@/lib/language';

export const t = defineText({
  uploads: ['Uploads', '上传'],
  drop: ['Drop files, a folder or a ZIP', '拖入文件、文件夹或 ZIP'],
  dropHint: ['A batch lands whole, or not at all.', '一批文件要么全部生效，要么全不生效。'],
  chooseFiles: ['Choose files', '选择文件'],
  chooseFolder: ['Choose a folder', '选择文件夹'],
  into: ['Into the folder', '放入文件夹'],
  topFolder: ['The top folder', '根目录'],
  zipNames: ['Names in a ZIP', 'ZIP 文件名编码'],
  exclusive: ['Hold the template while it runs', '处理期间独占模板'],
  nothingDropped: ['There are no files in that.', '其中没有文件。'],
  none: ['No files yet', '还没有文件'],
  noneHint: [
    'Files named background.png, icons/NAME.png or animations/NAME.json take their place in a chat room by themselves.',
    '命名为 background.png、icons/名称.png 或 animations/名称.json 的文件会自动应用到聊天室。',
  ],
  tooLate: [
    'The upload could not be cancelled in time. If it has landed, undo it in History.',
    '未能及时取消此次上传。如果它已生效，可在“历史”中撤销。',
  ],
  nothingChanged: ['This upload changed nothing.', '此次上传没有带来任何变化。'],
  fieldsSet: [
    (n: number) => (n === 0 ? 'no field changed' : `${plural(n, 'field')} changed`),
    (n) => (n === 0 ? '未修改字段' : `修改了 ${n} 个字段`),
  ],
  keepTheirs: ['Keep theirs', '保留对方的版本'],
  replace: ['Replace', '替换'],
  keepOpen: ['Keep this tab open until it is sent.', '发送完成前请勿关闭此标签页。'],
  mayLeave: ['You can leave: it finishes by itself.', '现在可以离开，任务会自行完成。'],
  dismiss: ['Dismiss', '移除'],

  progress: [
    (done: number, all: number) => `${done} of ${plural(all, 'file')}`,
    (done, all) => `${done} / ${all} 个文件`,
  ],
  skipped: [(n: number) => `${plural(n, 'file')} skipped`, (n) => `已跳过 ${n} 个文件`],
  bound: [(n: number) => `${plural(n, 'file')} placed by name`, (n) => `${n} 个文件已按名称应用`],
  warnings: [(n: number) => plural(n, 'warning'), (n) => `${n} 条提醒`],
  compare: ['Compare', '对比'],
  conflictTitle: ['These have changed since you saw them', '以下内容在你看到之后已被修改'],
  conflictHint: [
    'Nothing has landed yet. Either way, the rest of your files are uploaded.',
    '此次上传尚未生效。无论选择哪一方，其余文件都会上传。',
  ],
  ownConflict: [
    (name: string) =>
      `Another upload or edit by ${name} changed the same thing. Press Compare to choose.`,
    (name) => `${name} 的另一次上传或编辑修改过相同的内容。请点击“对比”进行选择。`,
  ],
  overrule: ['Use mine', '使用我的版本'],
  usedBy: ['Used by', '使用位置'],
  unused: ['No field and no animation names this file.', '没有字段或动画引用此文件。'],
  replaceTakenDown: [
    'Apps get the theme without it. Replace it, or delete it once nothing uses it.',
    '应用获取的主题不再包含它。请替换此文件，或在不再被引用后将其删除。',
  ],
  download: ['Download', '下载'],
  remove: ['Delete', '删除'],
  downloadAll: ['Download all', '全部下载'],
  ownOnly: ['Only its own', '仅自有文件'],
  removedFiles: ['Removed from this variant', '已从此变体移除'],
  reset: ['Reset to the parent’s', '重置为跟随父模板'],
  resetHint: [
    'The variant gets the parent’s file, or none if the parent has none, and follows it from then on.',
    '变体将使用父模板的文件（父模板没有则移除），此后跟随父模板更新。',
  ],
});

export const transferStateText = defineText<Record<Transfer['state'], string>>({
  sending: ['Sending', '发送中'],
  cancelling: ['Cancelling', '取消中'],
  failed: ['Not sent', '未发送'],
  'too late': ['Not cancelled', '未能取消'],
});
