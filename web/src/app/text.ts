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
  outOfReach: ['You no longer have access to this template', '你已无法访问此模板'],
  outOfReachHint: [
    'It was moved to another collection or erased, or your grant was removed. If an admin gives you access again, this page goes on by itself.',
    '它已被移至其他集合或被彻底删除，或者你的授权已被移除。管理员恢复你的权限后，此页面会自动继续。',
  ],
  noRights: ['You have no access yet', '你还没有任何权限'],
  noRightsHint: [
    'You are signed in, but have no role and no grant on a collection. Ask an admin for one.',
    '你已登录，但没有任何角色或集合授权。请联系管理员为你开通。',
  ],
  notFound: ['There is no such page', '页面不存在'],
  crashed: ['This page stopped working', '页面出错了'],
  crashedHint: [
    'What you had typed is kept. Reloading should mend it.',
    '你输入的内容已保留，刷新页面即可恢复。',
  ],
  reload: ['Reload', '刷新'],
});
