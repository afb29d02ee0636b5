import * as fs from 'node:fs';
import * as path from 'node:path';
import { UploadedFile } from '../../contract/actions';
import { Secret } from '../../contract/data';
import { Checks } from '../../core/checks';
import { normalizeScript } from '../../core/posix/check';
import { hasToken } from '../../core/tokens';
import { Installation } from '../../step/installation';
import { digestOf } from '../../terraform/encoder';

const MOST_BYTES = 256 * 1024 * 1024;
const MOST_FILES = 2000;

/** A file or folder that is put in place before a script runs. Give one of `content`, `secretContent` and `source`. */
export interface Upload {
  /** Where it goes. A relative path starts at the script's working directory, and "~/" is the home of whoever runs it. */
  readonly destination: string;
  /**
   * Its text.
   * @default - none
   */
  readonly content?: string;
  /**
   * Its text, which is kept out of plans, output and arguments.
   * @default - none
   */
  readonly secretContent?: string;
  /**
   * A file or folder to copy. It is read at synth, byte for byte, except that a `#!` script loses its CRLF line ends.
   * @default - none
   */
  readonly source?: string;
  /**
   * The permissions of each file, in octal.
   * @default - "700" for a file that starts with `#!`, otherwise "600"
   */
  readonly mode?: string;
}

/**
 * The files of one upload, as features/host/remote/launch.sh reads them.
 * @internal
 */
export function renderUpload(upload: Upload, checks: Checks, installation: Installation): UploadedFile[] {
  const destination = checks.text('destination', upload.destination);
  const kind = checks.oneOf(upload, ['content', 'secretContent', 'source']);
  if (
    upload.mode !== undefined &&
    !(typeof upload.mode === 'string' && (hasToken(upload.mode) || /^[0-7]{3,4}$/.test(upload.mode)))
  ) {
    checks.refuse('mode', `is ${JSON.stringify(upload.mode)}`, 'give octal digits as a string, such as "644"');
  }
  const modeFor = (start: string): string => upload.mode ?? (start.startsWith('#!') ? '700' : '600');
  const pathFor = (name: string): string => {
    if (name !== '') return `${destination.replace(/\/$/, '')}/${name}`;
    return /(^|\/)\.{0,2}$|^~$/.test(destination)
      ? checks.refuse('destination', 'names a folder', 'end it with the name of the file')
      : destination;
  };

  if (kind !== 'source') {
    const text = upload.content ?? upload.secretContent!;
    const content = isCrlfScript(text) ? normalizeScript(text) : text;
    return [{ path: pathFor(''), mode: modeFor(content), content: kind === 'content' ? content : new Secret(content) }];
  }
  return readSource(checks.text('source', upload.source), checks).map(([name, raw]) => {
    const bytes =
      isCrlfScript(raw.toString('utf8', 0, 256)) && !raw.includes(0)
        ? Buffer.from(normalizeScript(raw.toString()))
        : raw;
    const file = `uploads/${digestOf(bytes, 32)}`;
    installation.addFile(file, bytes);
    return { path: pathFor(name), mode: modeFor(bytes.toString('utf8', 0, 2)), file };
  });
}

function isCrlfScript(text: string): boolean {
  return /^\uFEFF?#![^\n]*\r\n/.test(text);
}

/** Each file with its path below the source, in a fixed order. A source that is a file has the path "". */
function readSource(source: string, checks: Checks): [string, Buffer][] {
  if (hasToken(source))
    checks.refuse('source', 'holds a token, but is read at synth', 'give a plain path, or `content: Fn.file(...)`');
  const reading = <T>(read: () => T): T => {
    try {
      return read();
    } catch (error) {
      return checks.refuse(
        'source',
        `cannot be read (${(error as Error).message})`,
        "give a path from the app's working folder",
      );
    }
  };
  const files = reading(() => {
    const names = fs.statSync(source).isDirectory()
      ? fs.readdirSync(source, { recursive: true, encoding: 'utf8' })
      : [''];
    return names.map((name) => ({ name: name.split(path.sep).join('/'), stat: fs.statSync(path.join(source, name)) }));
  }).filter(({ stat }) => stat.isFile());
  if (files.length === 0) checks.refuse('source', 'holds no file', 'give a file, or a folder that has some');
  if (files.length > MOST_FILES || files.reduce((sum, { stat }) => sum + stat.size, 0) > MOST_BYTES) {
    checks.refuse(
      'source',
      `has more than ${MOST_FILES} files or 256 MB`,
      'upload an archive, or have the script download it',
    );
  }
  return files
    .map(({ name }) => name)
    .sort()
    .map((name) => [name, reading(() => fs.readFileSync(path.join(source, name)))]);
}
