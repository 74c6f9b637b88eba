import { defineText, plural } from '@/lib/language';
import type { SaleState } from './saleState';
import type { Term } from './terms';

/** Both languages group digits alike. */
const count = (n: number): string => n.toLocaleString('en');

export const t = defineText({
  edition: ['Limited edition', '限量发售'],
  noEdition: ['This theme is free for every room', '所有房间都可以使用此主题'],
  noEditionHint: [
    'An edition gives it a stock. Each user can claim one, and only those who have can put it on a room.',
    '设为限量后，主题将有固定库存。每位用户限领一份，领取后才能在房间中使用。',
  ],
  roomsKeepIt: [
    'Such rooms keep it without a claim. To avoid that, make an edition before its theme goes live.',
    '这些房间无需领取即可继续使用。为避免这种情况，请在主题发布之前设置限量。',
  ],
  needsPublisher: [
    'Only publishers can change an edition, and see who has claimed it.',
    '只有发布者可以修改限量设置并查看领取记录。',
  ],
  trashed: ['Nobody can claim a theme that is in the trash', '回收站中的主题无法领取'],
  make: ['Make an edition', '设置限量'],
  change: ['Change the edition', '修改限量'],
  remove: ['Remove the edition', '取消限量'],
  removeHint: [
    'Every room can then choose this theme, without a claim.',
    '之后所有房间无需领取即可使用此主题。',
  ],
  cannotRemove: [
    'Somebody has claimed it by now, so it cannot be removed. To stop the sale, give it a closing time.',
    '已有用户领取，因此无法取消。如需停止发售，请设置截止时间。',
  ],
  stockHint: ['In all, with those that are claimed already.', '总份数，包含已领取的数量。'],
  opensHint: ['If empty, as soon as the theme is live.', '留空则在主题发布后立即开始。'],
  closesHint: ['If empty, when it has sold out.', '留空则领完为止。'],
  whenLive: ['As soon as it is live', '发布后立即开始'],
  whenSoldOut: ['When it has sold out', '领完为止'],
  notAStock: ['Enter a whole number, 1 or more.', '请输入不小于 1 的整数。'],
  overLimit: [(n: number) => `It can be at most ${count(n)}.`, (n) => `不能大于 ${count(n)}。`],
  belowClaimed: [
    (n: number) => `${count(n)} claimed by now. The stock cannot be less.`,
    (n) => `目前已领取 ${count(n)} 份，库存不能低于此数。`,
  ],
  closesFirst: ['It must close after it opens.', '截止时间必须晚于开始时间。'],
  changedMeanwhile: ['It was changed while this form was open', '表单打开期间，限量设置已被修改'],
  madeMeanwhile: ['One was made while this form was open', '表单打开期间，已有人设置了限量'],
  removedMeanwhile: ['It was removed while this form was open', '表单打开期间，限量已被取消'],
  decideAgain: [
    'Nothing of yours was saved. The form keeps what you typed, and has taken the rest from this. Check it, and save again.',
    '你的修改尚未保存。表单保留了你输入的内容，其余各项已更新。请检查后再次保存。',
  ],
  nothingSaved: ['Nothing of yours was saved.', '你的修改尚未保存。'],
  useMine: ['Replace theirs with what I typed', '用我输入的内容替换对方的修改'],
  makeAgain: ['Make it again all the same', '仍要重新设置限量'],
  count: [count, count],
  claimedOf: [
    (claimed: number, stock: number) => `${count(claimed)} of ${count(stock)} claimed`,
    (claimed, stock) => `已领取 ${count(claimed)} / ${count(stock)}`,
  ],
  left: [(n: number) => `${count(n)} left.`, (n) => `剩余 ${count(n)} 份。`],
  opensAt: [(time: string) => `Opens ${time}`, (time) => `${time} 开始`],
  toPublish: ['Go to Publish', '前往发布'],
  asOf: [
    (time: string) => `This cannot be refreshed just now. It is as of ${time}.`,
    (time) => `暂时无法刷新，以下是 ${time} 的数据。`,
  ],
  claims: ['Claims', '领取记录'],
  claimsHint: ['Newest first, as they come.', '实时更新，最新的在前。'],
  findUser: ['A user’s whole id', '完整的用户 ID'],
  showNewer: [
    (n: number) => `Show ${plural(n, 'newer claim')}`,
    (n) => `显示 ${count(n)} 条新记录`,
  ],
  noClaims: ['Nobody has claimed it yet', '还没有人领取'],
  noClaimOf: [(user: string) => `“${user}” has not claimed it`, (user) => `“${user}”尚未领取`],
  number: ['Number', '编号'],
  user: ['User', '用户'],
  time: ['Time', '时间'],
});

export const termText = defineText<Record<Term, string>>({
  stock: ['Stock', '库存'],
  opens_at: ['Opens', '开始时间'],
  closes_at: ['Closes', '截止时间'],
});

export const stateText = defineText<Record<SaleState, string>>({
  notLive: ['Not live yet', '尚未发布'],
  notOpen: ['Not open yet', '尚未开始'],
  selling: ['Selling', '发售中'],
  soldOut: ['Sold out', '已领完'],
  closed: ['Closed', '已截止'],
  ended: ['Closed: the theme has ended', '已截止：主题已到期'],
});

export const stateHint = defineText<Record<Exclude<SaleState, 'selling'>, string>>({
  notLive: ['Nobody can claim it until the theme is live.', '主题发布之后才能领取。'],
  notOpen: ['Nobody can claim it until then.', '在此之前无法领取。'],
  soldOut: ['Those who have claimed it keep it.', '已领取的用户可以继续使用。'],
  closed: ['Those who have claimed it keep it.', '已领取的用户可以继续使用。'],
  ended: ['A release with a later end opens it again.', '以更晚的结束时间重新发布后可继续领取。'],
});
