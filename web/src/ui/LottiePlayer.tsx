import { useReducedMotion } from '@mantine/hooks';
import { IconMovieOff } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { assetUrl, type AssetSource } from '@/api/templates';
import { asObject, type JsonObject } from '@/lib/json';
import { folderOf } from '@/lib/values';

interface LottiePlayerProps {
  source: AssetSource;
  path: string;
  still?: boolean;
  cover?: boolean;
}

const listOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.map(asObject) : []);

/** Points images at the template's own files, and drops the fonts that the player would fetch. */
function localised(animation: JsonObject, source: AssetSource, path: string): JsonObject {
  const folder = folderOf(path);
  const assets = listOf(animation.assets).map((asset) => {
    const { p: name, u: subfolder } = asset;
    if (typeof name !== 'string' || name.startsWith('data:')) return asset;
    const relative = `${typeof subfolder === 'string' ? subfolder : ''}/${name}`;
    const steps: string[] = [];
    for (const step of (folder + relative).split('/')) {
      if (step === '..') steps.pop();
      else if (step !== '' && step !== '.') steps.push(step);
    }
    return { ...asset, e: 1, p: assetUrl(source, steps.join('/')) };
  });
  const fonts = listOf(asObject(animation.fonts).list).map((font) => ({ ...font, fPath: '' }));
  return { ...animation, assets, fonts: { list: fonts } };
}

/** Uses the light build of lottie-web, which cannot run an animation's expressions. */
export function LottiePlayer({ source, path, still, cover }: LottiePlayerProps): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const paused = useReducedMotion() || still;
  const url = assetUrl(source, path);
  const { data, isError } = useQuery({
    queryKey: ['lottie', url],
    staleTime: Infinity,
    gcTime: 10_000,
    structuralSharing: false,
    retry: false,
    queryFn: async ({ signal }) => {
      const [{ default: lottie }, response] = await Promise.all([
        import('lottie-web/build/player/esm/lottie_light.min.js'),
        fetch(url, { signal }),
      ]);
      const animation = asObject(await response.json());
      if (!Array.isArray(animation.layers)) throw new Error('Not a Lottie animation.');
      return { lottie, animation: localised(animation, source, path) };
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

  if (isError) return <IconMovieOff size={20} opacity={0.6} />;
  return <div ref={container} data-lottie={path} style={{ width: '100%', height: '100%' }} />;
}
