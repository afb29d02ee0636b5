/** What the ledger costs: the working tree beside the released library, in turn. */
import { TerraformStack } from 'cdktf';
import { median, printTable, ratio, spread, timed } from './figures';
import { removeNamespace, webServer } from './workloads';
import * as current from '../../lib';
import { chartOf } from '../support/charts';
import { createNamespace } from '../support/cluster';
import { deployment } from '../support/fixtures';
import { Project } from '../support/project';
import { Library, releasedLibrary } from '../support/release';
import { configMap } from '../support/stacks';

type Phases = Record<string, number>;

function deploy(library: Library, stack: TerraformStack, name: string, sources: current.Source[]): void {
  const cluster = new library.Cluster(stack, 'cluster', { inventoryNamespace: name });
  const namespace = library.NamespaceSetup.fromName(stack, 'namespace', { cluster, name });
  sources.forEach((source, index) => new library.ToolDeployment(stack, `tool-${index}`, { namespace, source }));
}

async function tenManifests(library: Library, name: string): Promise<Phases> {
  const project = new Project();
  const sources = Array.from({ length: 10 }, (_, index) => library.Source.objects([webServer(`tool-${index}`)]));
  project.synth((stack) => deploy(library, stack, name, sources));
  await project.run(['version']);
  return { 'Ten tools from manifests': await timed(() => project.mustApply()) };
}

async function largeChart(library: Library, name: string): Promise<Phases> {
  const objects = Array.from({ length: 500 }, (_, n) =>
    n % 10 ? configMap(`object-${n}`, { key: '{{ .Values.key }}' }) : deployment(`object-${n}`, { replicas: 0 }),
  );
  const chart = chartOf('large', objects);
  const project = new Project();
  const apply = async (key: string): Promise<number> => {
    project.synth((stack) => deploy(library, stack, name, [library.Source.helm({ chart, values: { key } })]));
    await project.run(['version']);
    return timed(() => project.mustApply());
  };
  return {
    'A chart of 500 objects: install': await apply('first'),
    'upgrade': await apply('second'),
    'destroy': await timed(() => project.mustDestroy()),
  };
}

export async function besideRelease(): Promise<void> {
  const libraries = [releasedLibrary(), current];
  const times: Record<string, number[][]> = {};
  for (const [measure, rounds] of [
    [tenManifests, 7],
    [largeChart, 2],
  ] as const) {
    for (let round = 0; round < rounds; round++) {
      for (const index of round % 2 ? [0, 1] : [1, 0]) {
        const name = await createNamespace('beside');
        for (const [phase, seconds] of Object.entries(await measure(libraries[index], name)))
          (times[phase] ??= [[], []])[index].push(seconds);
        await removeNamespace(name);
      }
    }
  }
  printTable(
    'Beside the release: seconds, median (range)',
    ['', 'The release', 'The working tree', 'Ratio'],
    Object.entries(times).map(([phase, [then, now]]) => [
      phase,
      spread(then),
      spread(now),
      ratio(median(now), median(then)),
    ]),
  );
}
