import type { Delivery, EventType } from '@/api/types';
import { defineText } from '@/lib/language';

export const t = defineText({
  webhooks: ['Webhooks', 'Webhook'],
  webhooksHint: [
    'Signed messages that tell your own servers what has happened here.',
    '通过带签名的消息，将这里发生的事件通知你的服务器。',
  ],
  noWebhooks: ['No webhooks yet', '还没有 Webhook'],
  newWebhook: ['New webhook', '新建 Webhook'],
  address: ['Address', '地址'],
  events: ['Events', '事件'],
  noEvent: ['Choose at least one.', '请至少选择一项。'],
  refusedAddress: ['The server cannot use this address.', '服务器无法使用此地址。'],
  tooMany: [
    'There are as many webhooks as there can be. Delete one first.',
    'Webhook 数量已达上限，请先删除一个。',
  ],
  secret: ['Signing secret', '签名密钥'],
  copyNow: ['Copy this secret now: it is not shown again', '请立即复制此密钥，它不会再次显示'],
  secretHint: [
    (url: string) => `With it, ${url} can check that a message came from here.`,
    (url) => `${url} 可以用它验证消息确实来自这里。`,
  ],
  health: ['Health', '运行状况'],
  working: ['Working', '正常'],
  nothingDelivered: ['Nothing delivered yet', '尚无送达记录'],
  failing: ['Failing', '持续失败'],
  since: [(time: string) => `Failing since ${time}`, (time) => `自 ${time} 起持续失败`],
  lastDelivered: ['Last delivered', '最近送达：'],
  backlog: [
    (n: number) => `${n.toLocaleString('en')} waiting`,
    (n) => `积压 ${n.toLocaleString('en')} 条`,
  ],
  dropped: [
    (n: number) => `${n.toLocaleString('en')} dropped`,
    (n) => `已丢弃 ${n.toLocaleString('en')} 条`,
  ],
  droppedHint: [
    'Its backlog was full, so the oldest messages were dropped. They cannot be sent again.',
    '积压已满，最早的消息已被丢弃，无法重新发送。',
  ],
  delete: ['Delete', '删除'],
  deleteWebhook: ['Delete the webhook', '删除 Webhook'],
  deleteHint: [
    'It gets no more messages, not even those that are waiting. Its deliveries and its secret are erased.',
    '该地址将不再收到任何消息，包括等待发送的消息。其投递记录与密钥也会被删除。',
  ],
  deleted: ['This webhook has been deleted', '此 Webhook 已被删除'],
  allWebhooks: ['All webhooks', '全部 Webhook'],
  deliveries: ['Deliveries', '投递记录'],
  deliveriesHint: [
    'Newest first. One that is not answered with 2xx is tried again, with growing pauses.',
    '最新的在前。未收到 2xx 响应的消息会重试，间隔逐次加长。',
  ],
  anyState: ['Any state', '全部状态'],
  noDeliveries: ['Nothing has been sent yet', '还没有投递记录'],
  noneInState: ['No delivery is in this state', '没有处于此状态的投递'],
  event: ['Event', '事件'],
  lastAnswer: ['Last answer', '最近响应'],
  notTried: ['Not tried yet', '尚未尝试'],
  noAnswer: ['No answer', '无响应'],
  redirect: ['Redirects are not followed.', '不会跟随重定向。'],
  attempt: [
    (n: number, time: string) => `Attempt ${n}, ${time}`,
    (n, time) => `第 ${n} 次尝试，${time}`,
  ],
  nextAttempt: [(time: string) => `Next attempt from ${time}`, (time) => `下次尝试不早于 ${time}`],
  payload: ['Payload', '消息内容'],
  resend: ['Send again', '重新发送'],
  queuedAgain: ['It is queued to be sent again.', '已加入队列，即将重新发送。'],
});

export const eventText = defineText<Record<EventType, string>>({
  'release.live': ['A release went live, now or on its schedule', '发布已生效（含定时发布）'],
  'release.ended': ['A release came to its end, or was withdrawn', '发布已到期或被撤下'],
  'release.in_review': ['A release was sent for review', '发布已提交审核'],
  'claim.made': ['A user claimed a limited edition', '用户领取了限量主题'],
  'room.changed': ['A room’s theme or overrides changed', '房间的主题或自定义内容有变化'],
  'upload.finished': ['An upload job ended', '上传任务已结束'],
  'blob.taken_down': ['A file was taken down', '文件被下架'],
});

export const deliveryStateText = defineText<Record<Delivery['state'], string>>({
  pending: ['Waiting', '等待发送'],
  delivered: ['Delivered', '已送达'],
  failed: ['Given up', '已放弃'],
});

export const addressRuleText: Partial<Record<string, string>> = defineText({
  format: [
    'Enter an address that starts with https:// or http://.',
    '请输入以 https:// 或 http:// 开头的地址。',
  ],
  not_public: [
    'This is not a public address. To allow it, list its range in the server’s setting webhook_networks.',
    '这不是公网地址。如需使用，请将其网段加入服务器设置 webhook_networks。',
  ],
  unresolved: [
    'The server cannot find this name. Check its spelling, and the server’s DNS.',
    '服务器无法解析此域名。请检查拼写以及服务器的 DNS。',
  ],
});
