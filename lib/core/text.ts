import { isUtf8 } from 'node:buffer';
import type * as encodings from '@exodus/bytes/encoding-lite.js' with { 'resolution-mode': 'import' };
import { requireEsModule } from './es-module';

let library: typeof encodings | undefined;

/**
 * The text of a user's file, by the Encoding Standard's "decode": UTF-8, or the UTF-16 that a byte order mark announces
 * and that PowerShell's ">" writes. What is not text is refused, with its file and line.
 */
export function textOf(bytes: Buffer, file: string, refuse: (problem: string, remedy: string) => never): string {
  library ??= requireEsModule<typeof encodings>('@exodus/bytes/encoding-lite.js', 'reading a file');
  const text = library.legacyHookDecode(bytes);

  // The decoder never fails: it writes U+FFFD, which a sound file may hold too. UTF-16 with no mark comes out with NULs.
  const encoding = library.getBOMEncoding(bytes) ?? 'utf-8';
  const bad = text.indexOf(encoding === 'utf-8' && !isUtf8(bytes) ? '\ufffd' : '\0');
  if (bad < 0) return text;
  const line = text.slice(0, bad).split(/\r\n?|\n/).length;
  return refuse(`(${file}:${line}) is not valid ${encoding.toUpperCase()}`, 'save the file as UTF-8');
}
