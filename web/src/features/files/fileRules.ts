/** Why the server refused or skipped a file, in the operator's language. */
import type { FileRule } from '@/api/types';
import { defineText } from '@/lib/language';

export interface FileNote {
  path: string;
  /** The server's own words, for a job from before it named its rules. */
  message: string;
  rule?: string | null;
  /** The second file that the rule is about. */
  other?: string | null;
}

type Wording = (other: string, message: string) => string;

const ruleText: Partial<Record<string, Wording>> = defineText<Record<FileRule, Wording>>({
  bad_path: [
    () => 'A file cannot have this name or path. Rename it.',
    () => '此文件名或路径不可用，请重命名。',
  ],
  path_clash: [
    (other) =>
      `It clashes with ${other || 'another file'}: names must differ in more than letter case, also from folders.`,
    (other) =>
      `与${other ? ` ${other} ` : '另一个文件'}冲突：文件和文件夹不能重名，也不能仅大小写不同。`,
  ],
  name_encoding: [
    () =>
      'Its name cannot be read. Choose the encoding under “Names in a ZIP”, and upload it again.',
    () => '无法识别文件名。请在“ZIP 文件名编码”中选择编码后重新上传。',
  ],
  bad_entry: [
    () => 'It is encrypted or damaged. Make the ZIP again.',
    () => '此文件已加密或已损坏。请重新打包 ZIP。',
  ],
  not_an_image: [
    () => 'It is named as an image, but is not one.',
    () => '扩展名是图片，但内容不是。',
  ],
  damaged_image: [
    () => 'The image is damaged or cut short. Export or copy it again.',
    () => '图片已损坏或不完整。请重新导出或复制。',
  ],
  too_many_pixels: [
    () => 'The image has too many pixels. Export it with 40 megapixels or fewer.',
    () => '图片像素过多。请导出为不超过 4000 万像素的图片。',
  ],
  bad_json: [() => 'It is not JSON that can be stored.', () => '不是可以保存的 JSON。'],
  bad_token: [(_, message) => `${message}.`, (_, message) => `无法读取其中的设计令牌：${message}`],
  bad_ignore_file: [
    () => 'Its patterns cannot be read. Mend them, and save it as UTF-8.',
    () => '无法读取其中的规则。请修正后以 UTF-8 保存。',
  ],
  missing_image: [
    (other) => `It needs the image ${other}, which is missing.`,
    (other) => `缺少它所需的图片 ${other}。`,
  ],
  slot_clash: [
    (other) => `It and ${other} are for the same field. Keep one.`,
    (other) => `它与 ${other} 对应同一个字段，请只保留一个。`,
  ],
  too_large: [() => 'It is over the size limit.', () => '超出大小限制。'],
  taken_down: [
    () =>
      'An admin has taken this content down, so it cannot be uploaded under any name. Leave it out, or use another file.',
    () => '此内容已被管理员下架，改名也无法再次上传。请将其移除，或改用其他文件。',
  ],
  system_file: [
    () => 'It is hidden, a backup, or a file of the operating system or of a tool.',
    () => '这是隐藏文件、备份，或由操作系统、工具生成的文件。',
  ],
  ignored: [() => 'It is named in .themekeepignore.', () => '已列入 .themekeepignore。'],
  link: [() => 'It is a link, not a file.', () => '这是链接，不是文件。'],
  shadowed: [
    () => 'It is outside the theme’s folder, which has a file of the same name.',
    () => '它在主题文件夹之外，而主题文件夹中已有同名文件。',
  ],
  outdated: [
    () => 'Somebody has replaced it since, and their version stays.',
    () => '此文件之后已被替换，保留较新的版本。',
  ],
  not_there: [() => 'There is no such file to remove.', () => '要删除的文件不存在。'],
});

export function noteText({ message, rule, other }: FileNote): string {
  return ruleText[rule ?? '']?.(other ?? '', message) ?? message;
}
