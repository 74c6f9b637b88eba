/** Why a file that the server took may not do what was expected, in the operator's language. */
import type { WarningRule } from '@/api/types';
import { defineText } from '@/lib/language';

export const warningText = defineText<Record<WarningRule, string>>({
  windows_name: [
    'Windows cannot store a file of this name. Rename it.',
    'Windows 无法保存此名称的文件，请重命名。',
  ],
  telegram_theme: [
    'A Telegram theme is kept, but not read. Enter its colours in Design.',
    'Telegram 主题已保存，但不会被读取。请在“设计”中填写其颜色。',
  ],
  nested_theme: [
    'It is not read as the config, since it is not at the top. Upload its folder with nothing beside it.',
    '它不在根目录，因此未作为配置读取。请单独上传它所在的文件夹。',
  ],
  misnamed_theme: [
    'It is not read as the config. Only JSON in a file named exactly theme.json is.',
    '未作为配置读取。只有名为 theme.json 的 JSON 文件才会被读取。',
  ],
  inner_archive: [
    'It is kept, but not unpacked. Upload it by itself, as a ZIP.',
    '已保存，但未解压。请以 ZIP 格式单独上传。',
  ],
  not_shown: [
    'It is kept, but browsers cannot show it. Export it as PNG, JPEG, WebP, or SVG with its xmlns.',
    '已保存，但浏览器无法显示。请导出为 PNG、JPEG、WebP 或带 xmlns 的 SVG。',
  ],
  not_an_animation: [
    'It is kept, but is no animation. Export it as Lottie, SVGA, PAG, video or an animated image.',
    '已保存，但它不是动画。请导出为 Lottie、SVGA、PAG、视频或动图。',
  ],
  too_deep: [
    'It is too deep to take a field. Put it directly in icons/ or animations/.',
    '层级过深，未能应用。请直接放在 icons/ 或 animations/ 中。',
  ],
  stray_density: [
    'It took no field. To make it an icon, put it, or its density folder, in icons/.',
    '未应用到任何字段。如需用作图标，请将它或它的倍率文件夹放入 icons/。',
  ],
  nothing_bound: [
    'No file took a field. Choose them in Design, or upload the folder that has background, icons/ or animations/ by itself.',
    '没有文件应用到字段。请在“设计”中选用，或单独上传包含 background、icons/ 或 animations/ 的文件夹。',
  ],
  other_density: [
    'It is kept as another density of the file that its field still names.',
    '已作为另一种倍率保存，对应字段仍使用原文件。',
  ],
  field_changed: [
    'Somebody has changed its field since, and their choice stays. To use it, choose it in Design.',
    '对应字段之后已被修改，保留较新的选择。如需使用，请在“设计”中选用。',
  ],
  beside_theme: [
    'Beside a theme.json, no file takes a field by its name. To use it, choose it in Design.',
    '与 theme.json 一同上传时，文件不会按名称应用。如需使用，请在“设计”中选用。',
  ],
  other_tokens: [
    'Only its colours are read. Its other tokens are skipped.',
    '只读取其中的颜色，其他类型的令牌已跳过。',
  ],
  unread_tokens: [
    'Some or all of it is not read. Tokens need a $value, in a file named NAME.tokens.json at the top.',
    '部分或全部内容未被读取。令牌须有 $value，且文件须位于根目录并命名为 NAME.tokens.json。',
  ],
  tokens_edited: [
    'Some of its tokens have been edited here, and keep those values. To take the file’s, remove them and upload it again.',
    '其中部分令牌已在此处修改，保留修改后的值。如需使用文件中的值，请删除这些令牌后重新上传。',
  ],
  tokens_kept: [
    'theme.json leaves out some of its tokens, but they stay. To remove them, remove them from this file.',
    'theme.json 未包含其中部分令牌，但这些令牌仍会保留。如需删除，请从此文件中删除。',
  ],
  lfs_pointer: [
    'This is a Git LFS pointer, and not the file itself. Run git lfs pull, and upload it again.',
    '这是 Git LFS 指针，而不是文件本身。请运行 git lfs pull 后重新上传。',
  ],
  older_export: [
    'What has changed since this was downloaded stays. To go back, restore that revision in History.',
    '下载之后的修改均已保留。如需回退，请在“历史”中恢复到当时的版本。',
  ],
});
