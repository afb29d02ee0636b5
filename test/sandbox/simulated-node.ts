/**
 * A stand-in for the kubelet. It runs nothing: a pod that the scheduler gives it is reported running and ready, or
 * succeeded if it is meant to finish. Neither the node nor its pods have an address, so the API server dials nobody.
 */
import { Api, ApiError, KubeObject } from './api';
import { eventually } from './eventually';

const NAME = 'node1';

export async function startSimulatedNode(api: Api): Promise<void> {
  const capacity = { 'cpu': '4', 'memory': '16Gi', 'ephemeral-storage': '100Gi', 'pods': '500' };
  const node = await api.create({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: NAME, labels: { 'kubernetes.io/hostname': NAME, 'kubernetes.io/os': 'linux' } },
    status: { capacity, allocatable: capacity, conditions: [{ type: 'Ready', status: 'True', reason: 'Simulated' }] },
  });
  await api.patch(node, { spec: { taints: null } });
  await api.watch(`/api/v1/pods?fieldSelector=spec.nodeName=${NAME}`, (type, pod) => {
    if (type !== 'DELETED') eventually(() => advance(api, pod).catch(unlessRefused)).catch(console.error);
  }).synced;
}

async function advance(api: Api, pod: KubeObject): Promise<void> {
  const { uid, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata;
  if (deletionTimestamp) {
    // A Job's finalizer stays on a pod until the pod has stopped.
    if (['Pending', 'Running'].includes(pod.status.phase)) await api.patchStatus(pod, statusOf(pod, true));
    if (deletionGracePeriodSeconds) await api.delete(pod, { gracePeriodSeconds: 0, preconditions: { uid } });
  } else if (!pod.status.startTime) {
    await api.patchStatus(pod, statusOf(pod, pod.spec.restartPolicy !== 'Always'));
  }
}

/** A refusal means that the pod is gone or has moved on. Anything else is tried again. */
function unlessRefused(error: unknown): void {
  if (!(error instanceof ApiError && [404, 409, 422].includes(error.code))) throw error;
}

function statusOf(pod: KubeObject, finished: boolean): KubeObject {
  const now = new Date().toISOString().replace(/\.\d+/, '');
  const container = ({ name, image }: KubeObject, done: boolean): KubeObject => ({
    name,
    image,
    imageID: image,
    restartCount: 0,
    started: !done,
    ready: !finished,
    state: done
      ? { terminated: { exitCode: 0, reason: 'Completed', startedAt: now, finishedAt: now } }
      : { running: { startedAt: now } },
  });
  const conditions = { PodScheduled: true, Initialized: true, ContainersReady: !finished, Ready: !finished };
  return {
    phase: finished ? 'Succeeded' : 'Running',
    startTime: pod.status.startTime ?? now,
    conditions: Object.entries(conditions).map(([type, met]) => ({
      type,
      status: met ? 'True' : 'False',
      lastTransitionTime: now,
    })),
    initContainerStatuses: pod.spec.initContainers?.map((init: KubeObject) =>
      container(init, finished || !init.restartPolicy),
    ),
    containerStatuses: pod.spec.containers.map((main: KubeObject) => container(main, finished)),
  };
}
