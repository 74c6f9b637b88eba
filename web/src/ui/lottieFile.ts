/** Loads a Lottie, plain or packed, in a form that makes the player fetch nothing from elsewhere. */
import { loadMedia } from '@/api/media';
import { assetUrl, loadAssets, type AssetSource } from '@/api/templates';
import { asObject, type JsonObject } from '@/lib/json';
import { pictureUrl } from '@/lib/pictureUrl';
import { widthFor } from '@/lib/renditions';
import { folderOf } from '@/lib/values';
import { filesInZip } from '@/lib/zip';

/** A few kilobytes can unpack to gigabytes. */
const MAX_UNPACKED_BYTES = 16 * 2 ** 20;

/** Answers with the URL of the image that an animation names, and draws across `share` of its width. */
type FindImage = (name: string, share: number) => Promise<string | undefined>;

const listOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.map(asObject) : []);

/** Points images at the template's own files, and drops the fonts that the player would fetch. */
async function localised(text: Promise<string>, findImage: FindImage): Promise<JsonObject> {
  const animation = asObject(JSON.parse(await text));
  if (!Array.isArray(animation.layers)) throw new Error('Not a Lottie animation.');
  const assets = listOf(animation.assets).map(async (asset) => {
    const { p: name, u: subfolder } = asset;
    if (typeof name !== 'string' || name.startsWith('data:')) return asset;
    const path = `${typeof subfolder === 'string' ? subfolder : ''}/${name}`;
    const url = await findImage(path, Number(asset.w) / Number(animation.w));
    return { ...asset, e: 1, p: url ?? 'data:,' };
  });
  const fonts = listOf(asObject(animation.fonts).list).map((font) => ({ ...font, fPath: '' }));
  return { ...animation, assets: await Promise.all(assets), fonts: { list: fonts } };
}

function beside(source: AssetSource, path: string, width: number): FindImage {
  return async (name, share) => {
    const steps: string[] = [];
    for (const step of (folderOf(path) + name).normalize().split('/')) {
      if (step === '..') steps.pop();
      else if (step !== '' && step !== '.') steps.push(step);
    }
    const image = steps.join('/');
    // Some exporters write a name as a URL.
    const isEscaped =
      /%[\da-f]{2}/i.test(image) && !(await loadAssets(source)).some((file) => file.path === image);
    const file = isEscaped ? decodeURIComponent(image).normalize() : image;
    // An image that states no size is drawn at its own, which a rendition would change.
    if (!(share > 0)) return assetUrl(source, file);
    const media = await loadMedia(source, file, { width: widthFor(share * width) });
    return media.state === 'ready' ? media.url : undefined;
  };
}

function gunzip(packed: Blob): Promise<string> {
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_UNPACKED_BYTES) throw new Error('The animation is too large to show.');
      output.enqueue(chunk);
    },
  });
  return new Response(
    packed.stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(bounded),
  ).text();
}

/** The first animation. Version 1 of the format keeps them in `animations/`, and version 2 in `a/`. */
async function fromDotLottie(packed: Blob): Promise<JsonObject> {
  const files = await filesInZip(packed);
  const first = files.find(({ path }) => /^(a|animations)\/.*\.json$/.test(path));
  if (!first || files.reduce((sum, { size }) => sum + size, 0) > MAX_UNPACKED_BYTES)
    throw new Error('It has no animation that can be shown.');
  const nameOf = (path: string): string => path.slice(folderOf(path).length);
  const images = new Map<string, string | undefined>();
  for (const { path, read } of files.filter(({ path }) => /^(i|images)\//.test(path)))
    images.set(nameOf(path), await pictureUrl(await read()));
  return localised((await first.read()).text(), (name) =>
    Promise.resolve(images.get(nameOf(name))),
  );
}

export function mayBeLottie(path: string, contentType: string): boolean {
  return /json$/i.test(contentType) || /\.(tgs|lottie)$/i.test(path);
}

export async function loadLottie(
  source: AssetSource,
  path: string,
  width: number,
  signal: AbortSignal,
): Promise<JsonObject> {
  const file = await (await fetch(assetUrl(source, path), { signal })).blob();
  if (/\.lottie$/i.test(path)) return fromDotLottie(file);
  return localised(/\.tgs$/i.test(path) ? gunzip(file) : file.text(), beside(source, path, width));
}
