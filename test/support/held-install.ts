/** An install that is healthy but for one thing, which the test puts right when it chooses. */
import { api } from './cluster';
import { deployment } from './fixtures';
import { Project } from './project';
import { Running } from './running';
import { placeIn, seconds, tool } from './stacks';
import { Duration } from '../../lib';

/** Resolves once the gate waits on a pod that the scheduler may not place yet. */
export async function startHeldInstall(
  project: Project,
  name: string,
  kubeconfigPath?: string,
  grace?: Duration,
): Promise<{ run: Running; release: () => Promise<unknown> }> {
  const press = deployment('press', { probe: true, pod: { schedulingGates: [{ name: 'fruit.example/hold' }] } });
  project.synth((stack) =>
    tool(placeIn(stack, name, { kubeconfigPath }), 'press', [press], { grace, timeout: seconds(240) }),
  );
  const run = project.start('apply');
  await run.waitFor(/cannot be scheduled/);
  const pods = `/api/v1/namespaces/${name}/pods`;
  const release = async () =>
    api.patch(`${pods}/${(await api.list(pods))[0].metadata.name}`, { spec: { schedulingGates: null } });
  return { run, release };
}
