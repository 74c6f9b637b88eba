/** A data URL, since the content security policy allows no `blob:`. An SVG in an `img` is inert. */
export async function pictureUrl(file: Blob): Promise<string | undefined> {
  // Browsers tell raster formats apart by themselves.
  const isSvg = /^\s*</.test(await file.slice(0, 64).text());
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve((reader.result as string | null) ?? undefined);
    reader.readAsDataURL(new Blob([file], { type: isSvg ? 'image/svg+xml' : 'image/png' }));
  });
}
