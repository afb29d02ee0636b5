/** Holds the direction of lib's imports, type-only ones included. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../sandbox/cache';

/** Lowest first. A folder may import from earlier rows. One that is not listed belongs to the folder around it. */
const LAYERS = [
  ['contract'],
  ['core'],
  ['terraform'],
  ['step'],
  ['step/host'],
  ['step/gate'],
  ['step/constructs'],
  ['features'],
  ['api', 'synthesized'],
  ['recipes', 'testing'],
  ['cli'],
  ['index.ts'],
];

/** The text of each file, by its path in lib. */
type Sources = Record<string, string>;

const lib: Sources = Object.fromEntries(
  readdirSync(join(ROOT, 'lib'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => [name.replaceAll(sep, '/'), readFileSync(join(ROOT, 'lib', name), 'utf8')]),
);

function layerOf(file: string): string | undefined {
  return LAYERS.flat().findLast((layer) => `${file}/`.startsWith(`${layer}/`));
}

const heightOf = (file: string): number => LAYERS.findIndex((row) => row.includes(layerOf(file)!));
const featureOf = (file: string): string | undefined => /^features\/[^/]+/.exec(file)?.[0];

function importsOf(sources: Sources): [from: string, to: string][] {
  return Object.entries(sources).flatMap(([file, text]) =>
    ts
      .preProcessFile(text, true, true)
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }): [string, string] => {
        const path = posix.join(posix.dirname(file), fileName);
        return [file, `${path}.ts` in sources ? `${path}.ts` : posix.join(path, 'index.ts')];
      }),
  );
}

function faultOf(from: string, to: string): string | undefined {
  if (layerOf(from) !== layerOf(to) && heightOf(to) >= heightOf(from)) return 'which is not below it';
  if (layerOf(from) === 'recipes' && !['recipes', 'api'].includes(layerOf(to)!)) return 'and not the public API';
  const feature = featureOf(to);
  if (feature && feature !== featureOf(from) && to !== `${feature}/index.ts`) return 'which is inside a feature';
  return undefined;
}

/** A layer's private subfolder, such as core/posix, counts as a folder of its own. */
function foldersInCycles(imports: [string, string][]): string[] {
  const edges = imports.map((files) => files.map(posix.dirname)).filter(([from, to]) => from !== to);
  const usedBy = (folder: string): string[] => edges.filter(([from]) => from === folder).map(([, to]) => to);
  return [...new Set(edges.map(([from]) => from))].sort().filter((folder) => {
    const reached = new Set(usedBy(folder));
    for (const next of reached) usedBy(next).forEach((it) => reached.add(it));
    return reached.has(folder);
  });
}

function faultsOf(sources: Sources): string[] {
  const imports = importsOf(sources);
  const cyclic = foldersInCycles(imports);
  return [
    ...Object.keys(sources).flatMap((file) => (layerOf(file) ? [] : [`${file} is in no layer`])),
    ...imports.flatMap(([from, to]) => (faultOf(from, to) ? [`${from} imports ${to}, ${faultOf(from, to)}`] : [])),
    ...(cyclic.length > 0 ? [`a cycle joins ${cyclic.join(', ')}`] : []),
  ];
}

test('no import points upward or into a feature, and no folders form a cycle', () => {
  expect(importsOf(lib).length).toBeGreaterThan(300);
  expect(faultsOf(lib)).toEqual([]);
});

test.each([
  ['core/new.ts', "import { Step } from '../step/step';", 'core/new.ts imports step/step.ts, which is not below it'],
  ['step/new.ts', "import type { Gate } from './gate/gate';", 'step/gate/gate.ts, which is not below it'],
  ['contract/new.ts', "type T = import('../core/checks').Checks;", 'core/checks.ts, which is not below it'],
  ['recipes/new.ts', "export * from '../testing/stack-preview';", 'testing/stack-preview.ts, which is not below it'],
  ['features/patch/new.ts', "import { x } from '../tool/helm';", 'features/tool/helm.ts, which is inside a feature'],
  ['features/tool/new.ts', "import { Olm } from '../operator';", 'a cycle joins features/operator, features/tool'],
  ['recipes/new.ts', "import { Checks } from '../core/checks';", 'core/checks.ts, and not the public API'],
  ['extras/new.ts', '', 'extras/new.ts is in no layer'],
])('%s with "%s" is found out', (file, text, fault) => {
  expect(faultsOf({ ...lib, [file]: text })).toContainEqual(expect.stringContaining(fault));
});
