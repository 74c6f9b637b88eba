/** Which of an image's renditions to ask for. */
const WIDTHS = [256, 640, 1280, 2560] as const;

export type RenditionWidth = (typeof WIDTHS)[number];

/** The narrowest that has this many pixels across, or else the widest. */
export function widthFor(pixels: number): RenditionWidth {
  return WIDTHS.find((width) => width >= pixels) ?? 2560;
}

export function narrowerThan(width: RenditionWidth): RenditionWidth | undefined {
  return WIDTHS[WIDTHS.indexOf(width) - 1];
}

/** An `img` downloads a file whole before it finds that it cannot show it. */
export function isShownByBrowsers(contentType: string): boolean {
  return /^image\/(webp|a?png|jpeg|gif|svg\+xml|avif|bmp|vnd\.microsoft\.icon)$/.test(contentType);
}
