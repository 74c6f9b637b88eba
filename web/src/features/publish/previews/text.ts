import { defineText } from '@/lib/language';

export const t = defineText({
  hint: [
    'A link gives a test phone one revision, without publishing it. Whoever has the link can fetch it.',
    '无需发布，即可让测试手机获取某个版本。任何拿到链接的人都能访问。',
  ],
  make: ['Make a preview link', '生成预览链接'],
  revision: ['Revision', '版本'],
  lifetime: ['Works for', '有效期'],
  noSuchRevision: [
    'This template has no such revision. History lists them.',
    '此模板没有该版本，可在“历史”中查看版本号。',
  ],
  tooMany: [
    'This template has as many links as it may. Revoke some.',
    '此模板的预览链接已达上限，请先撤销一些。',
  ],
  title: [(n: number) => `Preview of revision ${n}`, (n) => `版本 ${n} 的预览`],
  until: [(time: string) => `Works until ${time}`, (time) => `有效期至 ${time}`],
  code: ['QR code', '二维码'],
  codeOfLink: ['QR code of the link', '链接的二维码'],
  link: ['Link', '链接'],
  loopback: [
    (host: string) =>
      `A phone cannot reach ${host}, which means “this device”. Open Themekeep at an address that the phone can reach, or have an admin set public_url to one.`,
    (host) =>
      `手机无法访问 ${host}，它表示“本机”。请用手机能访问的地址打开 Themekeep，或请管理员将 public_url 设为这样的地址。`,
  ],
  revoke: ['Revoke', '撤销'],
  revokeTitle: ['Revoke the link', '撤销链接'],
  revokeHint: [
    (n: number, who: string) =>
      `The link to revision ${n} that ${who} made will stop working, for everybody who has it.`,
    (n, who) => `${who} 生成的版本 ${n} 的链接将对所有人失效。`,
  ],
});
