/** Counts of kubectl processes, which are most of what a step costs. */
import { pause, printTable } from './figures';
import { podsExist, removeNamespace, webServer } from './workloads';
import { createNamespace } from '../support/cluster';
import { releasePod } from '../support/held-install';
import { notingStarts } from '../support/counting-client';
import { placeIn, tool } from '../support/stacks';

/** A step that waits 60 s for a pod while nothing changes. */
export async function quiet(): Promise<void> {
  const namespace = await createNamespace('quiet');
  const { project, starts } = notingStarts();
  project.synth((stack) => tool(placeIn(stack, namespace), 'tool', [webServer('web', true)], { timeout: undefined }));
  const hold = podsExist(namespace, 1)
    .then(() => pause(60))
    .then(() => releasePod(namespace, 'web'));
  await Promise.all([project.mustApply(), hold]);
  printTable('A quiet 60 s wait', ['kubectl processes in the whole step'], [[starts('tool').length]]);
  await removeNamespace(namespace);
}
