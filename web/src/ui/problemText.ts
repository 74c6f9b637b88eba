/** Refusals in the operator's language, made from `code`. The server's own words are for programs. */
import { problemOf } from '@/api/problem';
import type { Problem } from '@/api/types';
import { defineText } from '@/lib/language';
import { common } from './text';

const advice = defineText({
  correct: ['Check what you entered, and correct it.', '请检查并修改输入的内容。'],
  signIn: ['Sign in again to go on.', '请重新登录后继续。'],
  askAdmin: [
    'An admin can give you the role or grant for it.',
    '可请管理员为你分配相应的角色或授权。',
  ],
  gone: [
    'It may have been removed, or moved to the trash or out of your reach.',
    '它可能已被删除、移至回收站，或你已无权访问。',
  ],
  reload: ['Reload the page, and do it again.', '请刷新页面后重新操作。'],
  wait: ['Wait a moment, and try again.', '请稍候再试。'],
  waitLonger: [
    'Wait five minutes, or ask an admin to reset your password.',
    '请等待五分钟，或请管理员重置你的密码。',
  ],
  lookAgain: [
    'Nothing was changed. Look at how things are now, and decide again.',
    '未做任何修改。请查看最新内容后再决定。',
  ],
  checkFirst: [
    'Look at how things are now before you repeat it.',
    '请先查看最新状态，再决定是否重试。',
  ],
  freeFile: ['A field or an animation still names it.', '仍有字段或动画引用此文件。'],
  holdAgain: ['Others can change the template again.', '其他人现在可以修改此模板了。'],
  awaitRelease: ['You can go on once it is released.', '释放之后即可继续。'],
  rename: ['Choose another.', '请换一个。'],
  addAdmin: ['Make somebody else an admin first.', '请先将其他人设为管理员。'],
  shrink: ['Make it smaller, or send it in parts.', '请缩小内容，或分批提交。'],
  mendFiles: [
    'Nothing was changed. Check the files, and upload them again.',
    '未做任何修改。请检查文件后重新上传。',
  ],
  useAnother: ['It cannot be brought back. Use another file.', '它无法恢复，请使用其他文件。'],
  chooseTheme: ['Choose a theme that is live.', '请选择已发布的主题。'],
  claimFirst: ['The user must claim it first.', '该用户需要先领取。'],
  seeEdition: ['Its Edition tab has the stock and the times.', '可在“限量”页查看库存与时间。'],
  otherParent: ['Choose another parent.', '请选择其他父模板。'],
  detachOne: [
    'Detach or erase one of them first. Those in the trash count too.',
    '请先解除或彻底删除其中一个，回收站中的变体也计算在内。',
  ],
  heldBy: [(name: string) => `${name} holds this template`, (name) => `${name} 正独占此模板`],
  refused: ['The server refused that', '服务器拒绝了此操作'],
});

type Advice = Exclude<keyof typeof advice, 'heldBy' | 'refused'>;

const PROBLEMS: Record<Problem['code'], [english: string, chinese: string, advice: Advice]> = {
  malformed_body: ['That cannot be read', '内容无法解析', 'correct'],
  invalid_request: ['That is not valid', '输入内容无效', 'correct'],
  unauthenticated: ['You are not signed in', '尚未登录', 'signIn'],
  forbidden: ['You are not allowed to do that', '你没有此操作的权限', 'askAdmin'],
  sign_on_failed: ['Single sign-on failed', '单点登录失败', 'signIn'],
  not_found: ['Not found', '未找到', 'gone'],
  method_not_allowed: ['The server does not offer that', '服务器不支持此操作', 'reload'],
  request_timeout: ['The request stalled', '请求超时', 'wait'],
  edit_conflict: ['Somebody else changed the same thing', '其他人修改了相同的内容', 'lookAgain'],
  release_conflict: ['Another release is in the way', '与其他发布冲突', 'lookAgain'],
  asset_in_use: ['The theme uses this file', '主题正在使用此文件', 'freeFile'],
  hold_lost: ['Your hold has ended', '你的独占已结束', 'holdAgain'],
  wrong_state: ['That cannot be done now', '当前状态下无法执行此操作', 'lookAgain'],
  name_taken: ['The name is taken', '名称已被占用', 'rename'],
  last_admin: ['There must be an admin', '必须至少保留一名管理员', 'addAdmin'],
  revision_mismatch: ['It has changed meanwhile', '内容已被修改', 'lookAgain'],
  taken_down: ['The file has been taken down', '此文件已下架', 'useAnother'],
  too_large: ['That is over a limit', '超出限制', 'shrink'],
  unsupported_media_type: ['That kind of content is not accepted', '不支持此内容类型', 'correct'],
  range_not_satisfiable: ['The range is outside the file', '请求范围超出文件大小', 'reload'],
  invalid_config: ['The config is not valid', '配置无效', 'correct'],
  invalid_schema: ['The schema is not valid', '配置结构无效', 'correct'],
  invalid_batch: ['Some files cannot be used', '部分文件无法使用', 'mendFiles'],
  invalid_picture: ['That is not a picture that can be used', '此图片无法使用', 'correct'],
  too_many_pictures: ['The room has too many pictures', '房间的图片过多', 'wait'],
  theme_unavailable: ['The theme cannot be chosen', '无法选择此主题', 'chooseTheme'],
  not_claimed: ['The theme is a limited edition', '此主题为限量主题', 'claimFirst'],
  sold_out: ['The edition is sold out', '限量主题已领完', 'seeEdition'],
  edition_closed: ['The edition cannot be claimed now', '当前无法领取此限量主题', 'seeEdition'],
  parent_loop: ['The template would follow itself', '模板不能跟随它自己或它的变体', 'otherParent'],
  other_schema: ['The parent has another schema', '父模板的配置结构不同', 'otherParent'],
  too_many_variants: ['The parent can have no more variants', '父模板的变体已达上限', 'detachOne'],
  too_many_levels: ['Variants of variants would go too deep', '变体的层级过深', 'otherParent'],
  variant_ahead: [
    'A variant follows a later revision already',
    '已有变体跟随更新的版本',
    'lookAgain',
  ],
  patch_failed: ['The change does not apply', '无法应用此修改', 'lookAgain'],
  unknown_base: ['No such revision', '版本不存在', 'reload'],
  idempotency_mismatch: [
    'The request was mistaken for another',
    '请求标识已被其他请求使用',
    'checkFirst',
  ],
  template_held: ['Somebody holds this template', '此模板已被他人独占', 'awaitRelease'],
  base_required: ['The change names no revision', '修改未指明所基于的版本', 'reload'],
  rate_limited: ['Too many attempts', '尝试次数过多', 'waitLonger'],
  internal: ['The server failed', '服务器内部错误', 'wait'],
  template_busy: ['The template is busy', '模板正忙', 'wait'],
  overloaded: ['The server is overloaded', '服务器繁忙', 'wait'],
  unavailable: ['The server cannot reach its storage', '服务器无法访问存储', 'wait'],
  provider_unavailable: ['The sign-in service cannot be reached', '无法连接登录服务', 'wait'],
  outcome_unknown: ['It is not known whether that was saved', '无法确认是否已保存', 'checkFirst'],
};

export function describeError(error: unknown): { title: string; message: string } {
  const problem = problemOf(error);
  if (!problem) return { title: common.unreachable, message: common.unreachableHint };
  if (problem.reason === 'no_collection')
    return { title: common.noCollection, message: advice.rename };
  // A server that is newer than this page may have more codes.
  if (!(problem.code in PROBLEMS)) return { title: advice.refused, message: advice.reload };
  const [english, chinese, next] = PROBLEMS[problem.code];
  const { title } = defineText<{ title: string }>({ title: [english, chinese] });
  return { title: problem.holder ? advice.heldBy(problem.holder) : title, message: advice[next] };
}
