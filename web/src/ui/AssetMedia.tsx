import { Center } from '@mantine/core';
import { IconFile } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { assetUrl, type AssetSource } from '@/api/templates';
import { mayBeLottie } from './lottieFile';
import { LottiePlayer } from './LottiePlayer';

interface AssetMediaProps {
  source: AssetSource;
  path: string;
  /** If known, it saves fetching a file that cannot be shown. */
  contentType?: string;
  still?: boolean;
  cover?: boolean;
}

/** Fills its parent with a file: as an image, as an animation, or failing those as an icon. */
export function AssetMedia({ contentType, ...props }: AssetMediaProps): ReactNode {
  const url = assetUrl(props.source, props.path);
  const [failedUrl, setFailedUrl] = useState<string>();
  const isImage = (contentType?.startsWith('image/') ?? true) && failedUrl !== url;
  return (
    <Center w="100%" h="100%" aria-hidden>
      {mayBeLottie(props.path, contentType) ? (
        <LottiePlayer {...props} />
      ) : isImage ? (
        <img
          src={url}
          alt=""
          loading="lazy"
          draggable={false}
          onError={() => setFailedUrl(url)}
          style={{ width: '100%', height: '100%', objectFit: props.cover ? 'cover' : 'contain' }}
        />
      ) : (
        <IconFile size={22} opacity={0.6} />
      )}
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
      <AssetMedia still {...props} />
    </Center>
  );
}
