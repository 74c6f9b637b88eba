import { defineText } from '@/lib/language';

export const t = defineText({
  alsoHere: ['Also here', '同时在线'],
  hold: ['Hold', '独占'],
  holdTitle: ['Hold this template', '独占此模板'],
  holdHint: [
    'Others can look but not change it, until you release it, leave it, sign out or are idle for half an hour.',
    '在你释放、离开、退出登录或闲置半小时之前，其他人只能查看，不能修改。',
  ],
  note: ['Note for your colleagues', '给同事的备注'],
  release: ['Release', '释放'],
  yourHold: [
    'You hold this template. Nobody else can change it.',
    '你正独占此模板，其他人无法修改。',
  ],
  heldBy: [(name: string) => `${name} holds this template.`, (name) => `${name} 正独占此模板。`],
  heldByUpload: [
    (name: string) => `An upload by ${name} holds this template.`,
    (name) => `${name} 的上传任务正独占此模板。`,
  ],
  breakHold: ['Break the hold', '强制释放'],
  breakHint: [
    (name: string) => `${name} may be in the middle of something. This goes in the audit log.`,
    (name) => `${name} 可能仍在操作。此操作会记入审计日志。`,
  ],
  breakFailsUpload: ['Their upload will fail.', '对方的上传任务将会失败。'],
  hasEnded: [
    (name: string) => `The hold of ${name} has ended.`,
    (name) => `${name} 的独占已结束。`,
  ],
  reconnecting: ['Live updates are paused. Reconnecting…', '实时更新已中断，正在重新连接…'],
});
