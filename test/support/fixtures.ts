/** Workloads that run in the sandbox. The images on its node are local.test/box:1 and local.test/box:2, both busybox. */
import { KubeObject } from '../sandbox/api';

/** As the `pod` of a workload, keeps it from being scheduled until `releasePod`. */
export const HELD = { schedulingGates: [{ name: 'fruit.example/hold' }] };

export interface WorkloadOptions {
  readonly namespace?: string;
  /** A shell script, or the arguments themselves. By default the container sleeps. */
  readonly command?: string | string[];
  readonly image?: string;
  /** Merged into the container. */
  readonly container?: KubeObject;
  /** Merged into the pod's spec. */
  readonly pod?: KubeObject;
}

export interface DeploymentOptions extends WorkloadOptions {
  readonly replicas?: number;
  /** A readiness probe: a shell script, a whole probe, or `true` for one that passes. None by default. */
  readonly probe?: boolean | string | KubeObject;
  /** Merged into the Deployment's spec. */
  readonly spec?: KubeObject;
}

/** A Deployment whose pods are labelled `app: name` and stop at once. */
export function deployment(name: string, options: DeploymentOptions = {}): KubeObject {
  const { namespace, replicas = 1, probe, spec } = options;
  const container = { ...(probe && { readinessProbe: readinessProbe(probe) }), ...options.container };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, ...(namespace && { namespace }) },
    spec: {
      replicas,
      selector: { matchLabels: { app: name } },
      template: podTemplate(name, { ...options, container }),
      ...spec,
    },
  };
}

/** A Job that is tried once. By default it succeeds. */
export function job(name: string, options: WorkloadOptions & { spec?: KubeObject } = {}): KubeObject {
  const template = podTemplate(name, {
    command: ['true'],
    ...options,
    pod: { restartPolicy: 'Never', ...options.pod },
  });
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name, ...(options.namespace && { namespace: options.namespace }) },
    spec: { backoffLimit: 0, template, ...options.spec },
  };
}

export function podTemplate(name: string, options: WorkloadOptions = {}): KubeObject {
  const { command = ['sleep', '86400'], image = 'local.test/box:1', container, pod } = options;
  return {
    metadata: { labels: { app: name } },
    spec: {
      terminationGracePeriodSeconds: 0,
      containers: [{ name: 'main', image, command: argv(command), ...container }],
      ...pod,
    },
  };
}

function readinessProbe(probe: true | string | KubeObject): KubeObject {
  const check = typeof probe === 'object' ? probe : { exec: { command: argv(probe === true ? ['true'] : probe) } };
  return { periodSeconds: 2, timeoutSeconds: 10, ...check };
}

function argv(command: string | string[]): string[] {
  return typeof command === 'string' ? ['sh', '-c', command] : command;
}
