import { defineText, plural } from '@/lib/language';

export const t = defineText({
  title: ['Move to a collection', '移至其他集合'],
  move: ['Move', '移动'],
  moveCount: [(n: number) => `Move ${plural(n, 'template')}`, (n) => `移动 ${n} 个模板`],
  whereNow: [
    (names: string, places: string) => `${names}: now in ${places}.`,
    (names, places) => `${names}：目前位于 ${places}。`,
  ],
  gone: [
    (n: number) => `${plural(n, 'template')} can no longer be found, and will be left out.`,
    (n) => `有 ${n} 个模板已找不到，不会移动。`,
  ],
  target: ['Move to', '移至'],
  targetHint: ['The collections in which you are a publisher.', '你在其中拥有发布权限的集合。'],
  choose: ['Choose a collection', '请选择集合'],
  gainSight: [
    (name: string) => `Everybody with a grant on ${name} gets access, to history and files too.`,
    (name) => `拥有 ${name} 授权的人都将获得访问权限，包括历史与文件。`,
  ],
  loseSight: [
    (names: string) =>
      `People and tokens that have only a grant on ${names} lose access, and cannot save what they are editing.`,
    (names) => `仅拥有 ${names} 授权的用户与令牌将失去访问权限，正在编辑的内容也无法保存。`,
  ],
  entersReview: [
    'New releases will need a second publisher’s approval.',
    '此后的发布需要另一位发布者审批。',
  ],
  leavesReview: [
    'New releases will go live without review. One that is in review now still needs its approval.',
    '此后的发布无需审批即可上线。正在审批中的发布仍需审批。',
  ],
  kinStay: [
    'A parent or a variant does not move along. It is hidden from those with no rights in its collection.',
    '父模板与变体不会随之移动，在其所在集合中没有权限的人看不到它们。',
  ],
  liveStays: ['What is live stays live, at the same address.', '已发布的内容保持在线，地址不变。'],
  keptInReview: [
    (names: string) =>
      `Only an admin can move a template to where there is no review. Not moved: ${names}`,
    (names) => `只有管理员才能将模板移至无需审批的集合。以下模板不会移动：${names}`,
  ],
  notPermitted: [
    (names: string) => `You are not a publisher where these are, so they stay: ${names}`,
    (names) => `你在以下模板所在的集合中没有发布权限，它们不会移动：${names}`,
  ],
  soFar: [(n: number) => `Moved so far: ${n}`, (n) => `已移动 ${n} 个`],
  stopped: [
    (n: number, all: number, name: string) => `The move to ${name} stopped after ${n} of ${all}.`,
    (n, all, name) => `移至 ${name} 的操作已中止：共 ${all} 个，已移动 ${n} 个。`,
  ],
  refused: [(n: number) => `${plural(n, 'template')} did not move`, (n) => `${n} 个模板未能移动`],
  movedMeanwhile: [
    (name: string) => `Somebody has moved it to ${name} meanwhile. Look again, and decide.`,
    (name) => `它已被他人移至 ${name}，请重新查看后再决定。`,
  ],
  hasSchedule: [
    'It has a scheduled release that nobody approved. Call that off, move it, and schedule it again.',
    '它有未经审批的定时发布。请先取消该定时发布，移动后再重新定时。',
  ],
  done: [
    (n: number, name: string) =>
      `${plural(n, 'template')} ${n === 1 ? 'is' : 'are'} now in ${name}.`,
    (n, name) => `${n} 个模板现已位于 ${name}。`,
  ],
});
