import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HostScript } from '../../lib';
import { textOf } from '../../lib/core/text';
import { tempFolder } from '../support/cleanup';
import { synthesized } from '../support/stacks';

const TEXT = 'one\né 🍐 \ufffd\n';
const read = (bytes: Buffer): string =>
  textOf(bytes, 'notes', (problem) => {
    throw new Error(problem);
  });

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16 LE', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('%s is read, with a replacement character of its own', (_, bytes) => {
  expect(read(bytes)).toBe(TEXT);
});

test.each([
  ['Latin-1', Buffer.from('one\r\né', 'latin1'), '(notes:2) is not valid UTF-8'],
  ['UTF-16 with no mark', Buffer.from('one', 'utf16le'), '(notes:1) is not valid UTF-8'],
  ['UTF-32', Buffer.from([0xff, 0xfe, 0, 0, 0x61, 0, 0, 0]), '(notes:1) is not valid UTF-16LE'],
])('%s is refused', (_, bytes, error) => {
  expect(() => read(bytes)).toThrow(error);
});

test('a script that is not text is refused with its file and line', () => {
  const scriptFile = join(tempFolder(), 'run.sh');
  writeFileSync(scriptFile, Buffer.from('true\necho é\n', 'latin1'));

  expect(() => synthesized((stack) => new HostScript(stack, 'it', { scriptFile }))).toThrow(
    `scriptFile (${scriptFile}:2) is not valid UTF-8; save the file as UTF-8`,
  );
});
