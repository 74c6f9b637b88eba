import { defineText } from '@/lib/language';

export const t = defineText({
  grants: ['Grants', '授权'],
  grantsOf: [(name: string) => `Grants of ${name}`, (name) => `${name} 的授权`],
  hint: [
    'Each gives a role over one collection’s templates. There, an admin also breaks holds and erases, but manages no accounts.',
    '每项授权只对一个集合中的模板有效。其中“管理员”还可以强制释放独占与彻底删除，但不能管理账号。',
  ],
  roleHint: [
    'It counts in every collection. To keep somebody to a few, choose “Grants only”.',
    '此角色对所有集合有效。若只想开放部分集合，请选择“仅限授权”。',
  ],
  noneHint: [
    '“Grants only” sees the collections that are granted below, and no other template.',
    '“仅限授权”只能看到下方授权的集合，看不到其他任何模板。',
  ],
  hasRole: [
    (role: string) =>
      `Their role, ${role}, counts in every collection. A grant can only add to it.`,
    (role) => `其角色“${role}”对所有集合有效，授权只能在此基础上增加权限。`,
  ],
  add: ['Add a grant', '添加授权'],
  collectionOf: [(n: number) => `Collection of grant ${n}`, (n) => `第 ${n} 项授权的集合`],
  rankIn: [(name: string) => `Rights in ${name}`, (name) => `在 ${name} 中的权限`],
  remove: [(name: string) => `Remove the grant on ${name}`, (name) => `移除 ${name} 的授权`],
  deleted: ['This collection has been deleted.', '此集合已被删除。'],
  removed: ['removed', '已移除'],
  noRights: ['Without a grant, there is nothing to see.', '没有任何授权时，将看不到任何内容。'],
  seesNothing: ['No access', '无权访问'],
  addNothing: [
    (names: string, role: string) => `The role ${role} already gives as much in ${names}.`,
    (names, role) => `角色“${role}”在 ${names} 中已具有同等或更高的权限。`,
  ],
  changedMeanwhile: [
    (now: string) =>
      `Nothing was saved, since another admin has changed this meanwhile: ${now}. Save again to use yours.`,
    (now) => `其他管理员刚刚做了修改（${now}），因此未保存。再次保存即可改用你的设置。`,
  ],
});
