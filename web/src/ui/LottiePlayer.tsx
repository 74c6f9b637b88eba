import { useReducedMotion } from '@mantine/hooks';
import { IconMovieOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { assetUrl, type AssetSource } from '@/api/templates';
import type { RenditionWidth } from '@/lib/renditions';
import { loadLottie } from './lottieFile';

interface LottiePlayerProps {
  source: AssetSource;
  path: string;
  /** The most pixels across that it is drawn at. */
  width: RenditionWidth;
  still?: boolean;
  cover?: boolean;
}

/** Uses the light build of lottie-web, which cannot run an animation's expressions. */
export function LottiePlayer({ source, path, width, still, cover }: LottiePlayerProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const paused = useReducedMotion() || still;
  const { data, isError } = useQuery({
    queryKey: ['lottie', assetUrl(source, path), width],
    staleTime: Infinity,
    gcTime: 10_000,
    structuralSharing: false,
    retry: false,
    queryFn: async ({ signal }) => {
      const [{ default: lottie }, animation] = await Promise.all([
        import('lottie-web/build/player/esm/lottie_light.min.js'),
        loadLottie(source, path, width, signal),
      ]);
      return { lottie, animation };
    },
  });

  useEffect(() => {
    if (!data || !container.current) return;
    const player = data.lottie.loadAnimation({
      container: container.current,
      // The player changes what it is given.
      animationData: structuredClone(data.animation),
      autoplay: !paused,
      rendererSettings: { preserveAspectRatio: cover ? 'xMidYMid slice' : 'xMidYMid meet' },
    });
    // An animation's first frame is often blank.
    const showMiddle = (): void => player.goToAndStop(player.totalFrames / 2, true);
    if (paused) player.addEventListener('DOMLoaded', showMiddle);
    return () => player.destroy();
  }, [data, paused, cover]);

  if (isError) return <IconMovieOff aria-hidden size={20} opacity={0.6} />;
  return (
    <div aria-hidden ref={container} data-lottie={path} style={{ width: '100%', height: '100%' }} />
  );
}
