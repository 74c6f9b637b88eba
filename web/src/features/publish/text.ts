import type { Release } from '@/api/types';
import { defineText, plural } from '@/lib/language';

export const t = defineText({
  review: ['Review', '审阅'],
  live: [(n: number) => `Live: revision ${n}`, (n) => `线上：版本 ${n}`],
  candidate: [(n: number) => `To publish: revision ${n}`, (n) => `待发布：版本 ${n}`],
  isLive: ['This is what apps get now.', '应用当前获取的就是此版本。'],
  firstRelease: [
    'Nothing is live, so apps will get all of this.',
    '当前没有线上版本，应用将获取全部内容。',
  ],
  difference: ['Difference from live', '与线上版本的差异'],
  checks: ['Checks', '发布前检查'],
  checksPass: [
    'Text is readable, and no file is heavy or unused.',
    '文字清晰易读，没有过大或未使用的文件。',
  ],
  filesPass: [
    'No file is heavy or unused. Contrast is checked only for chat-room themes.',
    '没有过大或未使用的文件。对比度仅对 chat-room 主题检查。',
  ],
  wide: [
    (width: number, height: number) =>
      `${width} × ${height} pixels is more than some phones can draw`,
    (width, height) => `${width} × ${height} 像素，部分手机无法显示`,
  ],
  checksAdvise: ['These are advice, and do not stop a release.', '以上仅为建议，不会阻止发布。'],
  contrast: [
    (ratio: string, needed: number) => `Contrast is ${ratio}:1, under ${needed}:1`,
    (ratio, needed) => `对比度为 ${ratio}:1，低于 ${needed}:1`,
  ],
  heavy: [(size: string) => `${size} is heavy for a phone`, (size) => `${size}，对手机来说偏大`],
  unused: ['Nothing uses this file', '此文件未被使用'],
  over: [
    (color: string) => ` where ${color} shows through`,
    (color) => `（透出的底色为 ${color} 处）`,
  ],
  takenDownFile: [
    'Taken down, so apps get the theme without it. Replace it.',
    '此文件已被下架，应用获取的主题中不含它。请替换。',
  ],
  hiddenInDark: [
    (field: string) =>
      `In dark mode this hides what a room chooses for ${field}. Tick it under Customizable too, or clear it`,
    (field) => `深色模式下，它会盖住房间为“${field}”所选的值。请允许房间也修改此项，或将其清除`,
  ],
  unshownImage: [
    (field: string) => `Browsers cannot show this file as ${field}. Use PNG, JPEG, WebP or SVG`,
    (field) => `浏览器无法将此文件显示为“${field}”。请改用 PNG、JPEG、WebP 或 SVG`,
  ],
  unshownAnimation: [
    (field: string) =>
      `Browsers cannot show this file as ${field}. Apps need their own player for it`,
    (field) => `浏览器无法将此文件显示为“${field}”。应用需要自带播放器`,
  ],
  cssNameClash: [
    (other: string, name: string) =>
      `This and ${other} are both ${name} in the stylesheet, so one hides the other`,
    (other, name) => `它与“${other}”在样式表中都叫 ${name}，其中一个会被覆盖`,
  ],
  download: ['Phones download up to', '手机最多下载'],
  private: ['Staying private', '不公开'],
  reachesRooms: ['A release reaches them at once.', '新版本上线后会立即应用到这些房间。'],
  when: ['When', '发布时间'],
  now: ['Now', '立即'],
  later: ['At a time', '定时'],
  start: ['Date and time', '日期与时间'],
  end: ['End', '结束时间'],
  endHint: [
    'Optional. From then on the theme is out of the catalogue, and only rooms that have it keep it.',
    '可不填。到时主题将移出目录，只有已在使用的房间可继续使用。',
  ],
  endKept: ['This end is kept unless you change it.', '这是已设定的结束时间，不修改则保持不变。'],
  endsKept: [
    'Each keeps the end that it has, unless you set one for all.',
    '各模板保留各自的结束时间，除非在此统一设定。',
  ],
  endRemoved: ['The end that was set is removed.', '原定的结束时间将被取消。'],
  noEnd: ['Remove the end', '取消结束时间'],
  keepEnd: ['Keep it as it was', '保持原样'],
  earlyEnd: [
    'Choose an end in the future, and after the start.',
    '结束时间须在未来，且晚于开始时间。',
  ],
  revives: [
    (time: string) => `This theme’s end is ${time}. Publishing after that brings it back.`,
    (time) => `此主题的结束时间是 ${time}。在那之后发布会使其重新上架。`,
  ],
  hadEnd: [(time: string) => `Was to end ${time}`, (time) => `原定 ${time} 结束`],
  note: ['Note', '备注'],
  changeEnd: ['Change the end', '修改结束时间'],
  mayHaveLanded: [
    'It may have gone through. Press the button again to find out: it is not made twice.',
    '操作可能已经生效。再次点击按钮即可确认，不会重复发布。',
  ],
  group: [(mark: string) => `Joint release ${mark}`, (mark) => `联合发布 ${mark}`],
  previews: ['Preview links', '预览链接'],
  publish: [(n: number) => `Publish revision ${n}`, (n) => `发布版本 ${n}`],
  schedule: [(n: number) => `Schedule revision ${n}`, (n) => `定时发布版本 ${n}`],
  rollBackTo: [(n: number) => `Roll back to revision ${n}`, (n) => `回滚到版本 ${n}`],
  submit: [(n: number) => `Send revision ${n} for review`, (n) => `提交版本 ${n} 审核`],
  needsReview: [
    'This goes to review. Nothing changes for apps until another publisher approves it.',
    '此发布需要审核。在另一位发布者批准之前，应用看不到任何变化。',
  ],
  needsReviewInTime: [
    'This goes to review. It goes live only if another publisher approves it before its time.',
    '此发布需要审核。只有另一位发布者在设定的时间之前批准，它才会上线。',
  ],
  needsNoReview: [
    'This revision was approved and has been live, so it needs no review.',
    '此版本已获批准且曾经上线，因此无需审核。',
  ],
  reviewLifted: [
    'Nothing was sent, since this no longer needs review. If you go on, nobody else will see it first.',
    '此发布已不再需要审核，因此尚未提交。若继续，将不经他人审核。',
  ],
  onceApproved: [
    'It goes to review, and none of this happens until it is approved.',
    '此发布将提交审核，获得批准后以上内容才会生效。',
  ],
  waits: [
    (n: number) => `Revision ${n} has been sent for review, and waits for approval.`,
    (n) => `版本 ${n} 已提交审核，正在等待批准。`,
  ],
  approvedBy: [(name: string) => `Approved by ${name}`, (name) => `由 ${name} 批准`],
  rejectedBy: [(name: string) => `Rejected by ${name}`, (name) => `被 ${name} 驳回`],
  quoted: [(note: string) => `“${note}”`, (note) => `“${note}”`],
  expiredHint: [
    'It was not approved in time, and did not go live.',
    '未能及时获得批准，没有上线。',
  ],
  openReview: ['Open the review', '查看审核'],
  recall: ['Call off', '撤回'],
  recallHint: [
    (n: number) => `The review of revision ${n} ends, and it does not go live.`,
    (n) => `版本 ${n} 的审核将终止，它不会上线。`,
  ],
  restOfGroupWaits: [
    'The rest of its joint release stays in review.',
    '同一联合发布中的其他模板仍在等待审核。',
  ],
  obstacleTitle: [(n: number) => `Revision ${n} is not released yet`, (n) => `版本 ${n} 尚未发布`],
  obstaclesTitle: [
    (n: number) => `Nothing is released yet: confirm ${plural(n, 'template')}`,
    (n) => `尚未发布：请确认 ${n} 个模板`,
  ],
  keepsEnd: [
    (time: string) => `It would keep the end ${time}.`,
    (time) => `将沿用结束时间 ${time}。`,
  ],
  endIsNow: [
    (time: string) => `What it replaces is now set to end ${time}.`,
    (time) => `它将取代的发布现定于 ${time} 结束。`,
  ],
  endIsGone: ['What it replaces now has no end.', '它将取代的发布现在没有结束时间。'],
  wouldEnd: [(time: string) => `Yours would end ${time}.`, (time) => `你的发布将于 ${time} 结束。`],
  wouldNotEnd: ['Yours would have no end.', '你的发布将没有结束时间。'],
  replacesNewer: [
    (n: number) =>
      `It would take the place of revision ${n}, which is newer. Apps would lose those changes.`,
    (n) => `它将取代更新的版本 ${n}，应用将失去其中的修改。`,
  ],
  replacesOther: [
    (n: number) => `The releases have changed: it would take the place of revision ${n}.`,
    (n) => `发布情况有变：它将取代版本 ${n}。`,
  ],
  replacesNothing: ['What was live has been withdrawn meanwhile.', '原先的线上版本已被撤下。'],
  wouldUndo: [
    'These schedules of older revisions would undo it:',
    '以下较旧版本的定时发布会覆盖它：',
  ],
  cancelSchedules: ['Call them off, and go ahead', '取消它们并继续'],
  keepSchedules: ['Keep them, and go ahead', '保留它们并继续'],
  goAhead: ['Go ahead', '继续'],
  pastTime: ['Choose a time in the future.', '请选择未来的时间。'],
  needsPublisher: ['Publishing needs the publisher role.', '发布需要“发布者”角色。'],
  releases: ['Releases', '发布记录'],
  noReleases: ['Not published yet', '尚未发布'],
  noReleasesHint: ['Apps see nothing until you publish.', '发布之前，应用看不到任何内容。'],
  rollBack: ['Roll back', '回滚'],
  withdraw: ['Withdraw', '撤下'],
  withdrawHint: [
    (n: number) =>
      `Revision ${n} goes offline. Nothing will be live, and apps will no longer be able to fetch this theme.`,
    (n) => `版本 ${n} 将下线。将不再有线上版本，应用将无法获取此主题。`,
  ],
  noLongerLive: [
    (n: number) => `Revision ${n} is no longer live.`,
    (n) => `版本 ${n} 已不在线上。`,
  ],
  unschedule: ['Call off', '取消定时'],
  unscheduleOf: [(name: string) => `Call off ${name}`, (name) => `取消定时：${name}`],
  restOfGroupStays: [
    'The rest of its joint release stays scheduled.',
    '同一联合发布中的其他模板不受影响。',
  ],
  unscheduleHint: [
    (n: number, time: string) => `Revision ${n} will not go live on ${time}.`,
    (n, time) => `版本 ${n} 将不会在 ${time} 上线。`,
  ],
  groupOutOfReach: [
    'Nothing was changed: it also has a template that you may not publish. Call yours off one by one, on their Publish pages.',
    '其中有你无权发布的模板，因此未做任何修改。请在各模板的发布页逐个取消。',
  ],
  tooLateToCallOff: [
    'It is too late: this release has gone live. Nothing was changed.',
    '已来不及取消：此版本已经上线。未做任何修改。',
  ],
  trashed: ['Nothing is live, since the template has been removed', '模板已被移除，没有线上版本'],
  forApps: ['Apps fetch it as', '应用可获取的格式'],
});

export const releaseStateText = defineText<Record<Release['state'], string>>({
  in_review: ['In review', '待审核'],
  rejected: ['Rejected', '已驳回'],
  expired: ['Expired', '已过期'],
  scheduled: ['Scheduled', '已定时'],
  live: ['Live', '线上'],
  replaced: ['Replaced', '已替换'],
  withdrawn: ['Withdrawn', '已撤下'],
  cancelled: ['Called off', '已取消'],
});
