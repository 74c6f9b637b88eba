import type { CSSProperties, ReactNode } from 'react';
import { AssetMedia } from '../AssetMedia';
import { TakenDownMark } from '../TakenDownMark';
import classes from './ChatRoom.module.css';
import type { PaletteKey } from './look';
import { useBubblePicture } from './picture';
import { t, useRoom } from './room';

type Kind = 'incoming' | 'outgoing' | 'system';

interface InkProps {
  path: string;
  fallback: PaletteKey;
  className?: string;
  children: ReactNode;
}

/** Text or an icon in the colour of one field. */
export function Ink({ path, fallback, className, children }: InkProps): ReactNode {
  const { look, part } = useRoom();
  return (
    <span {...part(path)} className={className} style={{ color: look.color(path, fallback) }}>
      {children}
    </span>
  );
}

export function Animation({ name, className }: { name: string; className?: string }): ReactNode {
  const { look, source, isThumbnail, part } = useRoom();
  const path = look.asset(`/animations/${name}`);
  if (!path || isThumbnail) return null;
  const isBackground = name === 'background';
  return (
    <div {...part(`/animations/${name}`)} className={className}>
      <AssetMedia
        source={source}
        path={path}
        width={isBackground ? 1280 : 256}
        cover={isBackground}
        compact={!isBackground}
      />
    </div>
  );
}

interface BubbleProps {
  kind: Kind;
  sender?: { name: string; index: number };
  time?: string;
  link?: string;
  children: ReactNode;
}

function Bubble({ kind, sender, time, link, children }: BubbleProps): ReactNode {
  const { look, part } = useRoom();
  const path = `/bubbles/${kind}`;
  const picture = useBubblePicture(`${path}/image`);
  const nameColor = sender && look.nameColor(sender.index);
  const fill = look.color(`${path}/background`, 'surface');
  const style: CSSProperties = {
    backgroundColor: fill,
    ...picture.style,
    borderRadius: look.number(`${path}/radius`, 16),
  };
  return (
    <div className={classes.message} data-kind={kind}>
      {sender && (
        <div
          {...part('/colors/names')}
          className={classes.avatar}
          style={{ background: nameColor, color: fill }}
        >
          {sender.name[0]}
        </div>
      )}
      <div {...part(`${path}/background`)} className={classes.bubble} style={style}>
        {sender && (
          <div {...part('/colors/names')} className={classes.sender} style={{ color: nameColor }}>
            {sender.name}
          </div>
        )}
        <Ink path={`${path}/text`} fallback="text">
          {children}
        </Ink>
        {link && (
          <Ink path={`${path}/link`} fallback="link" className={classes.link}>
            {link}
          </Ink>
        )}
        {time && (
          <Ink path={`${path}/time`} fallback="text_muted" className={classes.time}>
            {time}
          </Ink>
        )}
      </div>
      {picture.isTakenDown && (
        <span {...part(`${path}/image`)}>
          <TakenDownMark compact />
        </span>
      )}
    </div>
  );
}

/** A conversation that uses every colour of the schema. */
export function Messages(): ReactNode {
  const { look, part } = useRoom();
  const monospace = look.font('/typography/monospace', 'monospace');
  return (
    <div className={classes.messages} style={{ fontSize: look.number('/typography/size', 15) }}>
      <Bubble kind="system">{t.today}</Bubble>
      <Bubble
        kind="incoming"
        sender={{ name: t.host, index: 0 }}
        time="19:02"
        link="example.com/plan"
      >
        {t.welcome}
      </Bubble>
      <Bubble kind="outgoing" time="19:03">
        {t.reply}
      </Bubble>
      <Bubble kind="incoming" sender={{ name: t.guest, index: 1 }} time="19:05">
        <Ink path="/colors/mention" fallback="mention" className={classes.strong}>
          {t.mention}
        </Ink>
        {t.question}
        <span {...part('/typography/monospace')} style={{ fontFamily: monospace }}>
          LOUNGE8
        </span>
        ?
      </Bubble>
      <Animation name="gift" className={classes.gift} />
      <Bubble kind="system">{t.gift}</Bubble>
      <Bubble kind="outgoing" time="19:06" link="example.com/album">
        {t.unsent}
      </Bubble>
      <div
        {...part('/colors/surface')}
        className={classes.unsent}
        style={{ background: look.palette('surface') }}
      >
        <Ink path="/colors/danger" fallback="danger">
          {t.notSent}
        </Ink>
      </div>
    </div>
  );
}
