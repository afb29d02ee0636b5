/** Compiles the recipes as a user's code: each in a folder of its own, against the package's public declarations. */
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../../sandbox/cache';
import { tempFolder } from '../../support/cleanup';

const RECIPES = join(ROOT, 'lib', 'recipes');
/** The package's own part: the base class, its helper and the index. */
const NO_RECIPES = ['recipe.ts', 'overlay.ts', 'index.ts'];
const recipes = readdirSync(RECIPES).filter((name) => !NO_RECIPES.includes(name));

const CHEATS = {
  'a member that is internal': `import { Cluster } from '../api';\nexport const of = (it: Cluster) => it._hasHost;`,
  'a deep import': `export { Checks } from '../core/checks';`,
  "the base class's helper": `export { overlay } from './overlay';`,
};

let errors: Record<string, string[]>;

beforeAll(() => {
  const home = tempFolder('recipes');
  symlinkSync(join(ROOT, 'node_modules'), join(home, 'node_modules'));
  const config = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile).config;
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
  const host = ts.createCompilerHost(options);
  const parsed = new Map<string, ts.SourceFile | undefined>();
  const { getSourceFile } = host;
  host.getSourceFile = (name, ...rest) => parsed.get(name) ?? parsed.set(name, getSourceFile(name, ...rest)).get(name);

  const outDir = join(home, 'package');
  const declarations = { outDir, emitDeclarationOnly: true, stripInternal: true, noCheck: true, noEmitOnError: false };
  ts.createProgram([join(ROOT, 'lib', 'index.ts')], { ...options, ...declarations }, host).emit();

  const sources = [
    ...recipes.map((name) => [name, readFileSync(join(RECIPES, name), 'utf8')]),
    ...Object.entries(CHEATS),
  ];
  const files = sources.map(([name, text]) => {
    const file = join(home, 'app', basename(name, '.ts'), 'recipe.ts');
    mkdirSync(join(file, '..'), { recursive: true });
    writeFileSync(file, text.replace(/from '(\.\.\/api|\.\/[\w-]+)'/g, "from 'cdktf-kube-install'"));
    return file;
  });
  const paths = { 'cdktf-kube-install': [join(outDir, 'index.d.ts')] };
  const program = ts.createProgram(files, { ...options, rootDir: home, noEmit: true, paths }, host);
  const errorsIn = (file?: ts.SourceFile): string[] =>
    [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(({ messageText }) =>
      ts.flattenDiagnosticMessageText(messageText, ' '),
    );
  errors = Object.fromEntries(sources.map(([name], index) => [name, errorsIn(program.getSourceFile(files[index]))]));
});

test.each(recipes)('%s compiles outside the package', (name) => {
  expect(errors[name]).toEqual([]);
});

test.each([
  ['a member that is internal', /'_hasHost' does not exist on type 'Cluster'/],
  ['a deep import', /Cannot find module '..\/core\/checks'/],
  ["the base class's helper", /has no exported member 'overlay'/],
])('a recipe that uses %s does not', (name, error) => {
  expect(errors[name]).toEqual([expect.stringMatching(error)]);
});
