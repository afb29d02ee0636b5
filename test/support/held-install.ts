/** An install that is healthy but for one thing, which the test puts right when it chooses. */
import { api } from './cluster';
import { deployment, HELD } from './fixtures';
import { Project } from './project';
import { Running } from './running';
import { placeIn, seconds, tool } from './stacks';
import { Duration } from '../../lib';

/** Lets the scheduler place the pod of that workload, which must exist. */
export async function releasePod(namespace: string, name: string): Promise<void> {
  const pods = `/api/v1/namespaces/${namespace}/pods`;
  const [pod] = await api.list(`${pods}?labelSelector=app=${name}`);
  await api.patch(`${pods}/${pod.metadata.name}`, { spec: { schedulingGates: null } });
}

/** Resolves once the gate waits on a pod that the scheduler may not place yet. */
export async function startHeldInstall(
  project: Project,
  name: string,
  kubeconfigPath?: string,
  grace?: Duration,
): Promise<{ run: Running; release: () => Promise<unknown> }> {
  const press = deployment('press', { probe: true, pod: HELD });
  project.synth((stack) =>
    tool(placeIn(stack, name, { kubeconfigPath }), 'press', [press], { grace, timeout: seconds(240) }),
  );
  const run = project.start('apply');
  await run.waitFor(/cannot be scheduled/);
  return { run, release: () => releasePod(name, 'press') };
}
