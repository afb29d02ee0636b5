import * as fs from 'node:fs';
import * as path from 'node:path';

/** The runtime's source: the same place seen from lib/step and from dist/step. */
export const RUNTIME_SOURCE = path.join(__dirname, '..', '..', 'lib', 'shell');

/** A file of the runtime, with LF line ends whatever the checkout did to it. */
export function runtimeFile(name: string): string {
  return fs.readFileSync(path.join(RUNTIME_SOURCE, name), 'utf8').replace(/\r\n/g, '\n');
}

/** Replaces a folder with the runtime and the given files, keyed by their paths in it. */
export function writeRuntime(folder: string, files: Iterable<[string, string | Buffer]>): void {
  const write = (name: string, content: string | Buffer): void => {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  };
  fs.rmSync(folder, { recursive: true, force: true });
  for (const name of fs.readdirSync(RUNTIME_SOURCE, { recursive: true, encoding: 'utf8' })) {
    if (fs.statSync(path.join(RUNTIME_SOURCE, name)).isFile()) write(name, runtimeFile(name));
  }
  for (const [name, content] of files) write(name, content);
}
