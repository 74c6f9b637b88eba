import { defineText } from '@/lib/language';

export const t = defineText({
  hint: [
    'How people have dressed their rooms, most recently changed first.',
    '用户装扮过的房间，最近修改的在前。',
  ],
  onlyPublishers: ['This page is for publishers and admins', '此页面仅限发布者与管理员'],
  none: ['No room has been dressed yet', '还没有房间被装扮过'],
  noMatch: ['No room matches', '没有匹配的房间'],
  room: ['Room', '房间'],
  wholeId: ['A whole id', '完整的房间 ID'],
  theme: ['Theme', '主题'],
  anyTheme: ['Any', '全部'],
  noThemeMatches: ['No theme matches', '没有匹配的主题'],
  clearTheme: ['Show rooms of any theme', '显示所有主题的房间'],
  noTheme: ['None', '无'],
  withPictures: ['Only with pictures', '仅显示有图片的'],
  pictures: ['Pictures', '图片'],
  picture: [(n: number) => `Picture ${n}`, (n) => `图片 ${n}`],
  changed: ['Changed', '最近修改'],
  actions: ['Actions', '操作'],
  review: ['Review', '审核'],
  reviewOf: [(room: string) => `Review ${room}`, (room) => `审核 ${room}`],
  reviewTitle: ['Review a room', '审核房间'],
  takeDownOf: [(n: number) => `Take down picture ${n}`, (n) => `下架图片 ${n}`],
  overrides: ['What the room has changed', '房间的自定义内容'],
  noOverrides: ['It has changed nothing of its theme.', '此房间没有自定义任何内容。'],
  notLive: [
    'It has no live theme, so apps show their own look.',
    '此房间没有已发布的主题，应用会显示默认外观。',
  ],
  outdated: [
    'The room has changed since these pictures and values were loaded.',
    '以下图片与内容加载后，此房间又有了变化。',
  ],
  showNow: ['Show it as it is now', '查看最新内容'],
  gone: ['This room has been deleted.', '此房间已被删除。'],
  reset: ['Reset the room', '重置房间'],
  resetHint: [
    'All of this is removed, with every picture that the room has uploaded, and cannot be brought back. The room keeps its theme, and its hosts can dress it again.',
    '以上内容以及此房间上传过的所有图片都将被移除，且无法恢复。房间会保留所选主题，房主之后仍可重新装扮。',
  ],
  takeDownFirst: [
    'Only a takedown stops the same picture from being uploaded again. For that, an admin must take it down before the reset.',
    '只有下架才能阻止同一张图片被再次上传。如有需要，请管理员先下架图片，再重置房间。',
  ],
  wasReset: ['The room has been reset.', '房间已重置。'],
});
