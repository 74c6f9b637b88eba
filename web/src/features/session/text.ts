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

  signOn: ['Use your company account', '使用公司账号登录'],
  orPassword: ['or with a password', '或使用密码'],
  signOnAside: ['Sign in, in a new tab', '在新标签页中登录'],
  signedOn: ['You are signed in', '已登录'],
  closeTab: ['Close this tab, and go on where you were.', '请关闭此标签页，回到原来的页面继续。'],
  stayHere: ['Go on in this tab', '在此标签页中继续'],
  providerSaid: [(words: string) => `It said: “${words}”`, (words) => `对方的说明：“${words}”`],
  linkHint: ['This link signs you in once, with no password.', '此链接可免密码登录一次。'],
  usedLink: [
    'This link has expired or was used. Make another in the server’s shell.',
    '此链接已过期或已被使用。请在服务器上重新生成。',
  ],
});

/** By a problem's `reason`, or else its `code`. */
export const failureText = defineText({
  stale: [
    'That sign-in took too long, was already used, or began in another browser. Start again.',
    '此次登录已超时、已被使用，或是在其他浏览器中发起的。请重新登录。',
  ],
  declined: [
    'Your company’s sign-in service did not let you in.',
    '公司的登录服务未允许此次登录。',
  ],
  unverified: [
    'The answer of your company’s sign-in service could not be verified. Start again. If it goes on, an admin finds the cause in the server’s log.',
    '无法验证公司登录服务的响应。请重新登录；若仍然失败，管理员可在服务器日志中查看原因。',
  ],
  no_access: [
    'Your account is in no group that may use Themekeep. Ask an admin for access.',
    '你的账号不在任何可使用 Themekeep 的用户组中。请联系管理员开通权限。',
  ],
  disabled: [
    'Your account is disabled in Themekeep. Ask an admin.',
    '你的账号已在 Themekeep 中停用。请联系管理员。',
  ],
  provider_unavailable: [
    'Your company’s sign-in service cannot be reached. Try again in a moment.',
    '无法连接公司的登录服务。请稍后再试。',
  ],
  rate_limited: [
    'There have been too many sign-ins from your network. Try again in a moment.',
    '你所在网络的登录次数过多。请稍后再试。',
  ],
});
