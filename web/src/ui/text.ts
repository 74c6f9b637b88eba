import type { Job, Role } from '@/api/types';
import { defineText, plural } from '@/lib/language';

/** Words that several features use. */
export const common = defineText({
  cancel: ['Cancel', '取消'],
  close: ['Close', '关闭'],
  create: ['Create', '创建'],
  save: ['Save', '保存'],
  copy: ['Copy', '复制'],
  copied: ['Copied', '已复制'],
  retry: ['Try again', '重试'],
  loading: ['Loading', '加载中'],
  loadMore: ['Load more', '加载更多'],
  name: ['Name', '名称'],
  password: ['Password', '密码'],
  passwordRule: ['At least 10 characters.', '至少 10 个字符。'],
  templates: ['Templates', '模板'],
  collection: ['Collection', '集合'],
  noCollection: [
    'There is no such collection, or you have no rights in it',
    '此集合不存在，或你在其中没有权限',
  ],
  justNow: ['just now', '刚刚'],
  notSet: ['Not set', '未设置'],
  before: ['Before', '修改前'],
  after: ['After', '修改后'],
  light: ['Light', '浅色'],
  dark: ['Dark', '深色'],
  previewMode: ['Preview mode', '预览模式'],
  linksUnresolved: [
    'The server could not work out the linked colours, so these may not be the right ones.',
    '服务器未能解析关联的颜色，当前显示的颜色可能不准确。',
  ],
  roomsLoseTheme: [
    'They show the app’s own look until it is live again, and keep what they have set.',
    '在主题重新发布之前，这些房间会显示应用的默认外观，其自定义内容会被保留。',
  ],
  schedule: ['Schedule', '排期'],
  reviews: ['Reviews', '审核'],
  rooms: ['Rooms', '房间'],
  palette: ['Colours in this config', '配置中的颜色'],
  noPalette: ['No colours yet', '暂无颜色'],
  searchFiles: ['Search files', '搜索文件'],
  files: ['Files', '文件'],
  takeDown: ['Take down', '下架'],
  urlsToPurge: ['URLs to purge', '待清除的 URL'],
  takenDown: ['Taken down', '已下架'],
  noMatchingFiles: ['No file matches', '没有匹配的文件'],
  noChanges: ['No differences.', '没有差异。'],
  wholeConfig: ['The whole config', '整个配置'],
  base: ['Original', '原值'],
  theirs: ['Theirs', '对方的'],
  yours: ['Yours', '你的'],
  switchLanguage: ['切换到中文', 'Switch to English'],
  switchScheme: ['Switch between light and dark', '切换浅色与深色'],
  unreachable: ['The server cannot be reached', '无法连接服务器'],
  unreachableHint: [
    'Check your connection, and that it is running.',
    '请检查网络，并确认服务器正在运行。',
  ],
  changedMeanwhile: [
    'This changed while the dialog was open, so nothing was done. Look again, and decide.',
    '对话框打开期间情况有变，因此未执行任何操作。请重新查看后再决定。',
  ],
  newPassword: ['New password', '新密码'],
  repeatPassword: ['Type it again', '再次输入'],
  passwordsDiffer: ['The two do not match.', '两次输入不一致。'],
  showPassword: ['Show what I type', '显示输入内容'],
  unsentFile: ['A file of the upload', '本次上传中的文件'],
  earlierFile: ['An earlier version', '较早的版本'],
  schedulesEnd: ['These scheduled releases are called off too:', '以下定时发布也会一并取消：'],
  startsOnApproval: ['once approved', '批准后上线'],
  reviewsEnd: ['These releases in review are called off too:', '以下待审核的发布也会一并取消：'],

  revision: [(n: number) => `Revision ${n}`, (n) => `版本 ${n}`],
  andMore: [(n: number) => `and ${n.toLocaleString('en')} more`, (n) => `还有 ${n} 项`],
  fileCount: [(n: number) => plural(n, 'file'), (n) => `${n} 个文件`],
});

const MAX_NAMED = 5;

/** The first few of what may be hundreds. */
export function someOf(names: string[]): string {
  const more = names.length - MAX_NAMED;
  const named = names.slice(0, MAX_NAMED).join(', ');
  return more > 0 ? `${named} ${common.andMore(more)}` : named;
}

export const roleText = defineText<Record<Role, string>>({
  none: ['Grants only', '仅限授权'],
  viewer: ['Viewer', '查看者'],
  editor: ['Editor', '编辑者'],
  publisher: ['Publisher', '发布者'],
  admin: ['Admin', '管理员'],
  app: ['App', '应用'],
});

export const jobStateText = defineText<Record<Job['state'], string>>({
  queued: ['Queued', '排队中'],
  running: ['Processing', '处理中'],
  succeeded: ['Done', '已完成'],
  failed: ['Failed', '失败'],
  cancelled: ['Cancelled', '已取消'],
});
