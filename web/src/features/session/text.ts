import { defineText } from '@/lib/language';

export const t = defineText({
  signIn: ['Sign in', '登录'],
  welcome: ['Edit chat-room themes together.', '一起编辑聊天室主题。'],
  wrongPassword: ['The name or the password is wrong.', '用户名或密码不正确。'],
  userName: ['Name', '用户名'],
  setupTitle: ['Create the first admin', '创建首位管理员'],
  setupHint: ['This account can add everybody else.', '此账号可以添加其他所有成员。'],
  setupSubmit: ['Create and sign in', '创建并登录'],

  needsLink: [
    'There is no admin yet. Open the setup link that the server printed when it started, or run this beside it:',
    '目前还没有管理员。请打开服务器启动时输出的初始化链接，或在服务器上运行：',
  ],
  account: ['Account', '账号'],
  changePassword: ['Change password', '修改密码'],
  currentPassword: ['Current password', '当前密码'],
  wrongCurrent: ['The current password is wrong.', '当前密码不正确。'],
  passwordChanged: [
    'Your password is changed, and your other sign-ins have ended.',
    '密码已修改，你在其他地方的登录已退出。',
  ],
  staleLink: [
    'This setup link has expired or was used. Restart the server for a new one.',
    '初始化链接已过期或已被使用。请重启服务器以获取新链接。',
  ],
  lapsed: [
    'Your sign-in has ended. Sign in again, and what you typed will be saved.',
    '登录已失效。重新登录后，你输入的内容将会保存。',
  ],
  signOut: ['Sign out', '退出登录'],
});
