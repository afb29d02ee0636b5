/** The command line's `health`, from its start to its exit. */
import { join } from 'node:path';
import { printTable, spread, timed } from './figures';
import { buildUnlessBuilt } from '../../scripts/tools';
import { ROOT } from '../sandbox/cache';
import { fileOf } from '../support/manifests';
import { Running } from '../support/running';
import { dump } from 'js-yaml';

const KINDS = [
  ['cert-manager.io/v1', 'Certificate'],
  ['kustomize.toolkit.fluxcd.io/v1', 'Kustomization'],
  ['fruit.example/v1', 'Crate'],
  ['apps/v1', 'Deployment'],
];

function objectOf(n: number): object {
  const [apiVersion, kind] = KINDS[n % KINDS.length];
  const spec = Object.fromEntries(Array.from({ length: 20 }, (_, key) => [`setting${key}`, `value ${key} of ${n}`]));
  const conditions = ['Initialized', 'Synced', 'Ready'].map((type) => ({
    type,
    status: n % 3 ? 'True' : 'False',
    reason: 'Because',
    message: `what the controller has to say of object ${n}`,
    lastTransitionTime: '2026-01-01T00:00:00Z',
  }));
  const metadata = { name: `object-${n}`, namespace: 'orchard', generation: 1, uid: `uid-${n}` };
  return { apiVersion, kind, metadata, spec, status: { observedGeneration: 1, conditions } };
}

export async function health(): Promise<void> {
  buildUnlessBuilt([]);
  const file = fileOf(
    dump({ apiVersion: 'v1', kind: 'List', items: Array.from({ length: 1000 }, (_, n) => objectOf(n)) }),
  );
  const judge = async (): Promise<void> => {
    const { stdout, output } = await new Running([process.execPath, join(ROOT, 'dist/cli/main.js'), 'health', file])
      .done;
    if (!stdout.includes('\n1000 objects')) throw new Error(`health failed:\n${output}`);
  };
  const times = [await timed(judge), await timed(judge), await timed(judge)];
  printTable('health on 1,000 objects', ['Seconds, median (range) of 3'], [[spread(times)]]);
}
