import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AWKS, describeEach, tempFolder } from '../support';
import { awkEnvironment, programOptions } from '../support/awk';

const base64 = (text: string) => Buffer.from(text).toString('base64');

describeEach(AWKS, ({ command: [awk, ...args] }) => {
  test('what the API server says holds no secret, whether it was given or is quoted as text or as base64', () => {
    const work = tempFolder('redact');
    mkdirSync(join(work, 'documents'));
    const [plain, encoded] = [
      ['pear', 'melon', 'quince', 'crème "brûlée"'],
      ['lime', 'mango', 'banana', 'açaí berry'],
    ];
    writeFileSync(join(work, 'documents/secret-data'), `${JSON.stringify([plain, encoded.map(base64)])}\n`);
    writeFileSync(join(work, 'documents/secrets'), '"sensitive"\n');
    const forms = [...plain, ...encoded, 'sensitive'].flatMap((text) => [text, base64(text)]);
    const files = programOptions('kube/warnings');

    const output = execFileSync(awk, [...args, ...files], {
      input: forms.map((form, index) => `Warning: ${index} is ${form}\n`).join(''),
      env: awkEnvironment(work),
      encoding: 'utf8',
    });

    expect(output).toBe(forms.map((_, index) => `  warning: ${index} is (secret)\n`).join(''));
  });
});
