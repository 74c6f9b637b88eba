import { defineText, plural } from '@/lib/language';

export const t = defineText({
  hint: [
    'Releases that need a second person’s approval, oldest first. One that misses its deadline does not go live.',
    '需要另一人批准的发布，按提交时间排列。超过审核期限的不会上线。',
  ],
  nothing: ['Nothing awaits you', '没有等待你审核的发布'],
  nothingHint: [
    'In a collection with review, publishers find their colleagues’ releases here.',
    '在需要审核的集合中，发布者可在这里看到同事提交的发布。',
  ],
  awaitsYou: ['Awaiting you', '等待你审核'],
  awaitsOthers: ['Waiting for others', '等待他人审核'],
  outcomes: ['Yours that did not go live', '你提交但未能上线的发布'],
  allReviews: ['All reviews', '全部审核'],
  request: [
    (name: string, count: number) => (count > 1 ? `${name} and ${count - 1} more` : name),
    (name, count) => (count > 1 ? `${name} 等 ${count} 个模板` : name),
  ],
  sentBy: [(name: string) => `Sent by ${name}`, (name) => `由 ${name} 提交`],
  deadline: ['Deadline', '审核期限'],
  ownRequest: [
    'You sent this, so another publisher has to approve it.',
    '这是你提交的，须由另一位发布者批准。',
  ],
  ownToken: [
    'A token that you made sent this, so another publisher has to approve it.',
    '这是用你创建的令牌提交的，须由另一位发布者批准。',
  ],
  ownTokenOrClosed: [
    'Another publisher has to approve this: it has a template that you may not publish, or a token that you made sent it.',
    '须由另一位发布者批准：其中有你无权发布的模板，或它是用你创建的令牌提交的。',
  ],
  needsPublisherIn: [
    (collection: string) => `Approving it needs the publisher role in ${collection}.`,
    (collection) => `批准它需要集合 ${collection} 的“发布者”角色。`,
  ],

  decision: ['Decision', '审核决定'],
  startsAtOnce: ['It goes live as soon as it is approved.', '批准后立即上线。'],
  startsAt: [
    (time: string) => `It goes live on ${time}, if it is approved before then.`,
    (time) => `若在 ${time} 之前获得批准，将于该时间上线。`,
  ],
  note: ['Your note', '审核意见'],
  noteHint: ['Needed for a rejection.', '驳回时必填。'],
  noteNeeded: ['Say why you reject it.', '请填写驳回原因。'],
  approve: ['Approve', '批准'],
  reject: ['Reject', '驳回'],
  copyLink: ['Copy the link', '复制链接'],
  recallGroupHint: [
    (n: number) => `The review of ${plural(n, 'template')} ends, and none of it goes live.`,
    (n) => `这 ${n} 个模板的审核将终止，均不会上线。`,
  ],
  hasChanged: ['This has changed since you opened it', '打开此页后情况有变'],
  notApproved: ['Nothing was approved, since this has changed', '情况有变，因此尚未批准'],
  nowReplaces: [
    (name: string, n: number) => `${name} would now replace revision ${n}.`,
    (name, n) => `${name} 现在将取代版本 ${n}。`,
  ],
  nowReplacesNothing: [
    (name: string) => `Nothing is live before ${name} any more.`,
    (name) => `${name} 此前的线上版本已不存在。`,
  ],
  hasNewTerms: [
    (name: string) => `${name} would now have another end, or call off other schedules.`,
    (name) => `${name} 的结束时间或将取消的定时发布有变。`,
  ],
  hasLeft: [(name: string) => `${name} is no longer part of it.`, (name) => `${name} 已不在其中。`],
  lookAgain: ['The page shows it as it is now.', '页面已显示最新情况。'],
  lookedAgain: ['I have looked again', '我已重新查看'],
  cannotApprove: ['Nothing was approved', '尚未批准'],
  overtaken: [
    (name: string, n: number, author: string) =>
      `${author} has since scheduled revision ${n} of ${name} for the same time. Call that off on its Publish page, or reject this.`,
    (name, n, author) =>
      `${author} 随后将 ${name} 的版本 ${n} 定在了同一时间上线。请在其发布页取消该定时发布，或驳回此请求。`,
  ],
  outgrown: [
    (name: string, n: number) =>
      `The schema of ${name} no longer allows revision ${n}. Reject this, so that its author sends another.`,
    (name, n) => `${name} 的配置结构已不再允许版本 ${n}。请驳回此请求，由提交者另行提交。`,
  ],
  gone: ['This request can no longer be opened', '此请求已无法打开'],
  goneHint: [
    'Its template has been erased, or is out of your reach. If others were sent with it and still wait, they are under All reviews.',
    '其模板已被彻底删除，或你已无权访问。若一同提交的其他模板仍在等待，可在“全部审核”中找到。',
  ],
  decidedFirst: [
    (name: string) => `${name} decided first, so nothing of yours was recorded.`,
    (name) => `${name} 已先做出决定，你的决定未被记录。`,
  ],
  endedFirst: [
    'It no longer waits, so nothing of yours was recorded.',
    '它已不在等待审核，你的决定未被记录。',
  ],
  unsentNote: [(note: string) => `Your note was: ${note}`, (note) => `你填写的意见：${note}`],
  wentLive: [(time: string) => `It went live on ${time}.`, (time) => `已于 ${time} 上线。`],
  goesLive: [(time: string) => `It goes live on ${time}.`, (time) => `将于 ${time} 上线。`],
  calledOff: ['It was called off, and did not go live.', '它已被取消，没有上线。'],

  oneDecision: [
    'One decision covers them all. Open each to see it.',
    '一次决定适用于全部模板。展开可查看详情。',
  ],
  ends: [(time: string) => `Ends ${time}`, (time) => `${time} 结束`],
  noEnd: ['No end', '没有结束时间'],
  changed: ['Changed since you opened this page', '打开此页后有变'],
  goesBack: ['Goes back to an older revision', '将回到较旧的版本'],
  cancelsSome: ['Calls off schedules', '将取消定时发布'],
  cancels: ['Approving calls off these schedules:', '批准后，以下定时发布将被取消：'],
  difference: ['Difference from what it replaces', '与被取代版本的差异'],
  before: [(n: number) => `Before: revision ${n}`, (n) => `之前：版本 ${n}`],
  after: [(n: number) => `After: revision ${n}`, (n) => `之后：版本 ${n}`],
  openTemplate: ['Open its Publish page', '打开它的发布页'],

  wasRejected: [
    (title: string, name: string, note: string) => `${name} rejected ${title}: “${note}”`,
    (title, name, note) => `${name} 驳回了 ${title}：“${note}”`,
  ],
  hasExpired: [
    (title: string) => `Not approved in time, so it did not go live: ${title}`,
    (title) => `未能及时获得批准，没有上线：${title}`,
  ],
  dismiss: ['Dismiss', '知道了'],
  next: [(n: number) => `Next (${n} more)`, (n) => `下一条（还有 ${n} 条）`],
});
