import { defineText, plural } from '@/lib/language';

export const t = defineText({
  uses: ['Templates that have this content', '包含此内容的模板'],
  noUses: ['No template has it.', '没有模板包含此内容。'],
  moreUses: ['There are more uses than can be listed.', '还有更多使用位置未能列出。'],
  rooms: ['Rooms that have it', '包含此内容的房间'],
  inUse: ['In use', '使用中'],
  unused: ['Not in use', '未使用'],
  live: ['Live', '线上'],
  current: ['Latest revision', '最新版本'],
  earlier: ['Earlier revisions only', '仅历史版本'],
  trashed: ['In the trash', '在回收站中'],
  effect: [
    'The file is erased from every template, revision and room, and apps get those without it. Nobody can upload it again.',
    '此文件将从所有模板、版本与房间中抹除，应用获取的内容将不再包含它，任何人都无法再次上传。',
  ],
  isFinal: ['This cannot be undone.', '此操作无法撤销。'],
  reason: ['Reason', '原因'],
  reasonHint: [
    'It goes in the audit log, and everybody with a global role can read it.',
    '原因会记入审计日志，所有拥有全局角色的用户都能看到。',
  ],
  record: [
    (who: string, time: string) => `Taken down by ${who}, ${time}`,
    (who, time) => `由 ${who} 于 ${time} 下架`,
  ],
  done: ['The file has been taken down', '文件已下架'],
  urls: [
    (n: number) => `${plural(n, 'URL')} to purge from your CDN`,
    (n) => `需要从 CDN 清除的 ${n} 个 URL`,
  ],
  urlsHint: ['A CDN goes on serving its copies until then.', '清除之前，CDN 仍会提供缓存的副本。'],
  moreUrls: [
    'There are more than can be listed. Purge all of /themes/ and /looks/ as well.',
    '还有更多 URL 未能列出，请同时清除 /themes/ 与 /looks/ 下的全部缓存。',
  ],
  noUrls: ['It has no public URL to purge from a CDN.', '它没有需要从 CDN 清除的公开 URL。'],
});
