import { Center } from '@mantine/core';
import { IconFile } from '@tabler/icons-react';
import { useEffect, useState, type ReactNode } from 'react';
import { useMedia } from '@/api/media';
import type { AssetSource } from '@/api/templates';
import type { Asset } from '@/api/types';
import { isShownByBrowsers, type RenditionWidth } from '@/lib/renditions';
import { mayBeLottie } from './lottieFile';
import { LottiePlayer } from './LottiePlayer';
import { TakenDownMark } from './TakenDownMark';

interface AssetMediaProps {
  source: AssetSource;
  path: string;
  /** Enough for its place at two pixels to the point. The narrowest unless given. */
  width?: RenditionWidth;
  /** If known, it saves asking about a file that cannot be shown. */
  listed?: Asset;
  still?: boolean;
  cover?: boolean;
  /** Its place has no room for words. */
  compact?: boolean;
  /** It is only passing by, and not worth a request yet. */
  paused?: boolean;
}

const RETRY_AFTER_MS = 30_000;

function mayBeShown({ path, content_type, is_taken_down }: Asset): boolean {
  return !is_taken_down && (content_type.startsWith('image/') || mayBeLottie(path, content_type));
}

function Content({ listed, compact, paused, width = 256, ...props }: AssetMediaProps): ReactNode {
  const isWorthAsking = !listed || mayBeShown(listed);
  const media = useMedia(props.source, isWorthAsking ? props.path : undefined, { width }, paused);
  const [failedUrl, setFailedUrl] = useState<string>();
  useEffect(() => {
    if (!failedUrl) return;
    const timer = setTimeout(() => setFailedUrl(undefined), RETRY_AFTER_MS);
    return () => clearTimeout(timer);
  }, [failedUrl]);
  if (listed?.is_taken_down || media?.state === 'taken down')
    return <TakenDownMark compact={compact} />;
  if (isWorthAsking && !media) return null;
  if (media?.state === 'ready' && mayBeLottie(props.path, media.contentType))
    return <LottiePlayer {...props} width={width} />;
  if (media?.state !== 'ready' || !isShownByBrowsers(media.contentType) || failedUrl === media.url)
    return <IconFile aria-hidden size={22} opacity={0.6} />;
  return (
    <img
      src={media.url}
      alt=""
      loading="lazy"
      draggable={false}
      onError={() => setFailedUrl(media.url)}
      style={{ width: '100%', height: '100%', objectFit: props.cover ? 'cover' : 'contain' }}
    />
  );
}

/** Fills its parent with a file: as an image, as an animation, or failing those as an icon. */
export function AssetMedia(props: AssetMediaProps): ReactNode {
  return (
    <Center w="100%" h="100%">
      <Content key={`${props.path} ${props.listed?.sha256 ?? ''}`} {...props} />
    </Center>
  );
}

type AssetThumbProps = AssetMediaProps & { size: number | string };

export function AssetThumb({ size, ...props }: AssetThumbProps): ReactNode {
  return (
    <Center
      className="checkered"
      w={size}
      h={size}
      bdrs={6}
      flex="none"
      style={{ overflow: 'hidden' }}
    >
      <AssetMedia still compact {...props} />
    </Center>
  );
}
