export interface ZippedFile {
  path: string;
  /** Unpacked. */
  size: number;
  read: () => Promise<Blob>;
}

/** Only the directory is read until a file is asked for. Throws if it is unreadable. */
export async function filesInZip(zip: Blob, encoding?: string): Promise<ZippedFile[]> {
  const { BlobReader, BlobWriter, ZipReader } =
    await import('@zip.js/zip.js/lib/zip-core-custom.js');
  // The content security policy allows no worker that is made from text.
  const options = {
    filenameEncoding: encoding || 'utf-8',
    useWebWorkers: false,
    checkSignature: true,
  };
  const entries = await new ZipReader(new BlobReader(zip), options).getEntries();
  return entries.flatMap((entry) =>
    entry.directory || entry.symlink
      ? []
      : {
          path: entry.filename.replaceAll('\\', '/').normalize(),
          size: entry.uncompressedSize,
          read: () => entry.getData(new BlobWriter()),
        },
  );
}
