/** Looks into a batch before the server has it. */
import type { Batch } from '@/api/transfers';
import { unwrapArchive } from './layout';

export interface Incoming {
  path: string;
  read: () => Promise<Blob>;
}

/** Of a ZIP, only the directory is read until a file is asked for. Throws if it is unreadable. */
export async function contentsOf({
  content,
  encoding,
}: Pick<Batch, 'content' | 'encoding'>): Promise<Incoming[]> {
  if (!(content instanceof Blob)) {
    return content.map(({ path, file }) => ({
      path: path.normalize(),
      read: () => Promise.resolve(file),
    }));
  }
  const { BlobReader, BlobWriter, ZipReader } =
    await import('@zip.js/zip.js/lib/zip-core-custom.js');
  // The content security policy allows no worker that is made from text.
  const options = {
    filenameEncoding: encoding || 'utf-8',
    useWebWorkers: false,
    checkSignature: true,
  };
  const entries = await new ZipReader(new BlobReader(content), options).getEntries();
  const files = entries.flatMap((entry) =>
    entry.directory
      ? []
      : {
          path: entry.filename.replaceAll('\\', '/').normalize(),
          read: () => entry.getData(new BlobWriter()),
        },
  );
  return unwrapArchive(files);
}
