import { Loader } from '@mantine/core';
import type { MouseEvent, ReactNode } from 'react';
import type { AssetSource } from '@/api/templates';
import type { JsonObject } from '@/lib/json';
import type { Mode } from '@/lib/links';
import type { Shades } from '@/lib/shades';
import { TakenDownMark } from '../TakenDownMark';
import { Composer, Header } from './Bars';
import classes from './ChatRoom.module.css';
import { Look } from './look';
import { Animation, Messages } from './Messages';
import { useWallpaper } from './picture';
import { RoomContext, t, useRoom } from './room';

export interface ChatRoomProps {
  config: JsonObject;
  shades: Shades;
  source: AssetSource;
  mode?: Mode;
  isThumbnail?: boolean;
  highlight?: string;
  /** Told the field behind a part that was clicked. */
  onPick?: (path: string) => void;
}

const WALLPAPER = '/background/image';

function Backdrop(): ReactNode {
  const { look, part } = useRoom();
  const picture = useWallpaper(WALLPAPER);
  const topmost = look.asset(WALLPAPER) ? 'image' : look.gradient ? 'gradient/colors' : 'color';
  const blur = look.number('/background/blur', 0);
  const fill = {
    backgroundColor: look.color('/background/color', 'surface'),
    backgroundImage: look.gradient,
  };
  return (
    <div {...part(`/background/${topmost}`)} className={classes.layer} style={fill}>
      <div
        className={classes.picture}
        data-fit={look.fit}
        // Blurring fades the edges, so they are kept outside the frame.
        style={{ ...picture.style, filter: `blur(${blur}px)`, inset: -2 * blur }}
      />
      <Animation name="background" className={classes.layer} />
      {picture.isTakenDown && <TakenDownMark pos="absolute" top={102} left={10} />}
      {picture.isLoading && <Loader size="sm" pos="absolute" top={102} left={10} />}
    </div>
  );
}

/** A chat room in a theme. It fills its parent. */
export function ChatRoom(props: ChatRoomProps): ReactNode {
  const { config, shades, source, mode = 'light', isThumbnail = false, highlight, onPick } = props;
  const look = new Look(config, mode, shades);
  const pick = ({ target }: MouseEvent): void => {
    const path = (target as Element).closest('[data-part]')?.getAttribute('data-part');
    if (path) onPick?.(path);
  };
  return (
    <RoomContext value={{ look, source, isThumbnail, highlight }}>
      <div
        role="img"
        aria-label={t.preview}
        className={classes.room}
        data-pickable={onPick && true}
        style={{ fontFamily: look.font('/typography/family', 'var(--mantine-font-family)') }}
        onClick={pick}
      >
        <Backdrop />
        <Header />
        <Messages />
        <Animation name="enter" className={classes.enter} />
        <Animation name="like" className={classes.like} />
        <Composer />
      </div>
    </RoomContext>
  );
}
