import {
  IconAntennaBars5,
  IconArrowUp,
  IconBattery3,
  IconChevronLeft,
  IconDots,
  IconGift,
  IconHeart,
  IconMicrophone,
  IconMoodSmile,
  IconPaperclip,
} from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { AssetMedia } from '../AssetMedia';
import classes from './ChatRoom.module.css';
import { Ink } from './Messages';
import { t, useRoom } from './room';

const BUILT_IN_ICONS = {
  send: IconArrowUp,
  emoji: IconMoodSmile,
  attach: IconPaperclip,
  gift: IconGift,
  mic: IconMicrophone,
  like: IconHeart,
};

/** The header may have the accent's colour too. */
const RING = { boxShadow: '0 0 0 1.5px currentcolor' };

function RoomIcon({ name }: { name: keyof typeof BUILT_IN_ICONS }): ReactNode {
  const { look, source, isThumbnail, part } = useRoom();
  const path = !isThumbnail && look.asset(`/icons/${name}`);
  const BuiltIn = BUILT_IN_ICONS[name];
  return (
    <span {...part(`/icons/${name}`)} className={classes.icon}>
      {path ? <AssetMedia compact source={source} path={path} /> : <BuiltIn size={22} />}
    </span>
  );
}

export function Header(): ReactNode {
  const { look, part } = useRoom();
  const background = look.color('/header/background', 'surface');
  const accent = { background: look.palette('accent'), color: look.palette('on_accent') };
  return (
    <div {...part('/header/background')} className={classes.header} style={{ background }}>
      <Ink path="/header/text" fallback="text" className={classes.status}>
        <span>19:07</span>
        <IconAntennaBars5 size={17} />
        <IconBattery3 size={19} />
      </Ink>
      <div className={classes.bar}>
        <Ink path="/header/icon" fallback="text_muted" className={classes.icon}>
          <IconChevronLeft />
        </Ink>
        <div {...part('/colors/accent')} className={classes.avatar} style={{ ...accent, ...RING }}>
          <span {...part('/colors/on_accent')}>{t.room[0]}</span>
        </div>
        <Ink path="/header/text" fallback="text" className={classes.title}>
          {t.room}
          <small>{t.online}</small>
        </Ink>
        <Ink path="/header/icon" fallback="text_muted" className={classes.icon}>
          <IconDots />
        </Ink>
      </div>
    </div>
  );
}

export function Composer(): ReactNode {
  const { look, part } = useRoom();
  const style = {
    background: look.color('/composer/background', 'surface'),
    color: look.color('/composer/icon', 'text_muted'),
  };
  const accent = { background: look.palette('accent'), color: look.palette('on_accent') };
  return (
    <div {...part('/composer/background')} className={classes.composer} style={style}>
      <div className={classes.bar}>
        <Ink path="/composer/text" fallback="text" className={classes.input}>
          {t.typing}
        </Ink>
        <div {...part('/colors/accent')} className={classes.avatar} style={accent}>
          <RoomIcon name="send" />
        </div>
      </div>
      <div {...part('/composer/icon')} className={classes.tools}>
        {(['mic', 'attach', 'emoji', 'gift', 'like'] as const).map((name) => (
          <RoomIcon key={name} name={name} />
        ))}
      </div>
    </div>
  );
}
