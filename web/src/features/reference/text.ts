import { defineText } from '@/lib/language';

export const t = defineText({
  title: ['API reference', 'API 参考'],
  contents: ['Contents', '目录'],
  parameters: ['Parameters', '参数'],
  body: ['Request body', '请求体'],
  answers: ['Answers', '响应'],
  schemas: ['Types', '类型'],
  open: ['no sign-in', '无需登录'],
  required: ['required', '必填'],
});
