import type { ReactNode } from 'react';
import type { RoomPicture as Picture } from '@/api/types';
import type { RenditionWidth } from '@/lib/renditions';
import { AssetMedia } from '@/ui/AssetMedia';
import { TakenDownMark } from '@/ui/TakenDownMark';
import { onThisServer } from './look';
import classes from './rooms.module.css';
import { t } from './text';

const PUBLIC = { id: '', assets_revision: 0, isDelivered: true };

interface RoomPictureProps {
  picture: Picture;
  index: number;
  size: 'small' | 'large';
}

const WIDTHS: Record<RoomPictureProps['size'], RenditionWidth> = { small: 256, large: 1280 };

/** All of it, since what is wrong with a picture may be at its edge. */
export function RoomPicture({ picture, index, size }: RoomPictureProps): ReactNode {
  const path = onThisServer(picture.url).slice(1);
  return (
    <div
      role="group"
      aria-label={t.picture(index + 1)}
      className={`checkered ${classes.picture}`}
      data-size={size}
    >
      {picture.taken_down ? (
        <TakenDownMark compact={size === 'small'} />
      ) : (
        <AssetMedia compact source={PUBLIC} path={path} width={WIDTHS[size]} />
      )}
    </div>
  );
}

export function Thumbnails({ pictures }: { pictures: Picture[] }): ReactNode {
  if (pictures.length === 0) return null;
  return (
    <div className={classes.thumbnails}>
      {pictures.map((picture, index) => (
        <RoomPicture key={picture.value} picture={picture} index={index} size="small" />
      ))}
    </div>
  );
}
