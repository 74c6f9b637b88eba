import { defineText } from '@/lib/language';

export const t = defineText({
  title: ['API reference', 'API 参考'],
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
