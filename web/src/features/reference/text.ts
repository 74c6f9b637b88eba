import { defineText } from '@/lib/language';

export const t = defineText({
  title: ['API reference', 'API 参考'],
  intro: [
    'Chat-room themes that many operators edit at once, without losing an update. For programs:',
    '多人同时编辑聊天室主题，任何修改都不会丢失。各接口与字段的说明取自服务器的 OpenAPI 文档，仅有英文：',
  ],
  tokenTitle: ['Sending a token', '如何使用令牌'],
  tokenHint: [
    'An admin makes one under Admin › API tokens, or with `themekeep token create`. Send it with every request, in the `Authorization` header. Each route below names the least role that it needs.',
    '管理员可在“管理 › API 令牌”中创建令牌，或运行 `themekeep token create`。请在每个请求的 `Authorization` 请求头中携带它。下方每个接口都标明了所需的最低角色。',
  ],
  contents: ['Contents', '目录'],
  parameters: ['Parameters', '参数'],
  body: ['Request body', '请求体'],
  answers: ['Answers', '响应'],
  schemas: ['Types', '类型'],
  open: ['no sign-in', '无需登录'],
  required: ['required', '必填'],
});

/** The words that the document sorts things by: its tags, and the places of parameters. */
export const termText: Partial<Record<string, string>> = defineText({
  Accounts: ['Accounts', '账号'],
  Assets: ['Assets', '文件'],
  Collections: ['Collections', '集合'],
  Editing: ['Editing', '编辑'],
  Editions: ['Editions', '限量'],
  Events: ['Events', '事件'],
  History: ['History', '历史'],
  Holds: ['Holds', '独占'],
  Operations: ['Operations', '运维'],
  Previews: ['Previews', '预览'],
  Publishing: ['Publishing', '发布'],
  Rooms: ['Rooms', '房间'],
  Schemas: ['Schemas', '配置结构'],
  'Sign-in': ['Sign-in', '登录'],
  Templates: ['Templates', '模板'],
  Themes: ['Themes', '主题'],
  Uploads: ['Uploads', '上传'],
  Variants: ['Variants', '变体'],
  Webhooks: ['Webhooks', 'Webhook'],
  header: ['header', '请求头'],
  path: ['path', '路径'],
  query: ['query', '查询参数'],
});
