/** The pictures that a chat room draws as backgrounds. */
import type { CSSProperties } from 'react';
import { useMedia } from '@/api/media';
import { sourceOf, useAssets } from '@/api/templates';
import { isShownByBrowsers, widthFor, type RenditionWidth } from '@/lib/renditions';
import { cssString } from './look';
import { useRoom } from './room';

interface Picture {
  style: CSSProperties;
  isTakenDown?: boolean;
  isLoading?: boolean;
}

/** Of the file that a field names. With `natural`, it is drawn at that size. */
function usePicture(field: string, width?: RenditionWidth, natural?: string): Picture {
  const { look, source, isThumbnail } = useRoom();
  const wish = { width: width ?? 256, isThrifty: isThumbnail };
  const media = useMedia(source, width && look.asset(field), wish);
  if (!media) return { style: {}, isLoading: look.asset(field) !== undefined };
  if (media.state !== 'ready' || !isShownByBrowsers(media.contentType))
    return { style: {}, isTakenDown: media.state === 'taken down' };
  const backgroundSize = media.contentType === 'image/webp' ? natural : undefined;
  const backgroundImage = `url(${cssString(media.url)})`;
  return { style: { backgroundImage, backgroundSize } };
}

export function useBubblePicture(field: string): Picture {
  return usePicture(field, useRoom().isThumbnail ? 256 : 640);
}

/** A tile repeats at the size of the original, which only the list of files tells. */
export function useWallpaper(field: string): Picture {
  const { look, source, isThumbnail } = useRoom();
  const tilePath = look.fit === 'tile' && !source.isDelivered ? look.asset(field) : undefined;
  const { data, isLoading } = useAssets(sourceOf(source, tilePath ?? ''), tilePath !== undefined);
  const { width, height } = data?.find(({ path }) => path === tilePath) ?? {};
  const usual = isThumbnail ? 640 : 1280;
  const wanted = width ? widthFor(width) : usual;
  const natural = width && height ? `${width}px ${height}px` : undefined;
  return usePicture(field, isLoading ? undefined : wanted, natural);
}
