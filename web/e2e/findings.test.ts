/** The checks' findings on the Publish page. */
import { expectAccessible } from './support/accessibility';
import { test } from './support/fixtures';
import { button } from './support/page';
import { TestTemplate } from './support/template';

test('each finding is put in words, in both languages', async ({ server, visit }) => {
  const template = await TestTemplate.create(server, { name: 'Faulty' });
  const config = {
    background: { gradient: { colors: ['black', 'white'] } },
    bubbles: { incoming: { background: 'transparent', text: '#767676' } },
    header: { background: '#FFF', icon: '#AAA' },
    icons: { send: 'asset:notes.txt' },
    extensions: { a: { b: 1 }, 'a-b': 2 },
    animations: { gift: 'asset:gift.pag' },
  };
  await template.upload({
    'theme.json': JSON.stringify(config),
    'notes.txt': 'a',
    'gift.pag': 'PAG',
  });
  const page = await visit('ops-a', `${template.path}/publish`);
  for (const words of [
    'Contrast is 1.0:1, under 4.5:1 where #767676 shows through',
    'Contrast is 2.3:1, under 3:1',
    'Browsers cannot show this file as Icons › send. Use PNG',
    'Browsers cannot show this file as Animations › gift. Apps need their own player',
    'This and Extensions › a › b are both --tk-extensions-a-b in the stylesheet',
  ])
    await page.getByText(words).waitFor();
  await expectAccessible(page);

  await button(page, '切换到中文').click();
  for (const words of [
    '透出的底色为 #767676',
    '浏览器无法将此文件显示为“图标 › send”。请改用 PNG',
    '浏览器无法将此文件显示为“动画 › gift”。应用需要自带播放器',
    '在样式表中都叫 --tk-extensions-a-b',
  ])
    await page.getByText(words).waitFor();
});
