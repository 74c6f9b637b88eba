import { defineText } from '@/lib/language';

export const t = defineText({
  site: ['Site', '站点导航'],
  admin: ['Admin', '管理'],
  api: ['API', 'API'],
  template: ['Template', '模板导航'],
  allTemplates: ['All templates', '全部模板'],
  design: ['Design', '设计'],
  history: ['History', '历史'],
  variants: ['Variants', '变体'],
  publish: ['Publish', '发布'],
  edition: ['Edition', '限量'],
  readOnly: ['Read only', '只读'],
  trashed: [
    'This template is in the trash. Restore it from there to go on.',
    '此模板已移至回收站，恢复后才能继续编辑。',
  ],
  purged: [
    'This template has been erased for good. Nothing here can be saved or restored.',
    '此模板已被彻底删除，无法再保存或恢复。',
  ],
  notFound: ['There is no such page', '页面不存在'],
  crashed: ['This page stopped working', '页面出错了'],
  crashedHint: [
    'What you had typed is kept. Reloading should mend it.',
    '你输入的内容已保留，刷新页面即可恢复。',
  ],
  reload: ['Reload', '刷新'],
});
