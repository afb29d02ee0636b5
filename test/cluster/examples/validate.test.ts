import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clusterTest, Running, tempFolder } from '../../support';

const ROOT = join(__dirname, '../../..');
const FOLDERS = readdirSync(join(ROOT, 'examples'), { withFileTypes: true })
  .filter((it) => it.isDirectory())
  .map((it) => it.name);

for (const folder of FOLDERS) {
  clusterTest(`examples/${folder} runs, and Terraform finds its stack valid`, async () => {
    const env = {
      ...process.env,
      CDKTF_OUTDIR: tempFolder('example'),
      TSX_TSCONFIG_PATH: join(ROOT, 'tsconfig.dev.json'),
    };
    const succeed = async (argv: string[], cwd: string) =>
      expect(await new Running(argv, { env, cwd }).done).toMatchObject({ code: 0 });

    await succeed([process.execPath, '--import', 'tsx', join('examples', folder, 'main.ts')], ROOT);

    const stack = join(env.CDKTF_OUTDIR, 'stacks', folder);
    await succeed(['terraform', 'init', '-backend=false', '-input=false'], stack);
    await succeed(['terraform', 'validate'], stack);
  });
}

test('the README lists every example', () => {
  const listed = [...readFileSync(join(ROOT, 'examples/README.md'), 'utf8').matchAll(/^\| \[([\w-]+)\]/gm)].map(
    (match) => match[1],
  );
  expect(listed.sort()).toEqual(FOLDERS);
});
