/** The nine installs that can never become healthy, for the tests and the benchmark. */
import { deployment } from './fixtures';
import { KubeObject } from '../sandbox/api';

export interface Doomed {
  readonly object: KubeObject;
  /** What a report must say to have named the cause. */
  readonly cause: RegExp;
  /** What the cluster itself says, in the pod's status or an event, once it knows. */
  readonly sign: RegExp;
  /** Whether it could yet heal with no edit, so that only the deadline may end it. */
  readonly mayHeal?: boolean;
}

const secretKeyRef = { name: 'db', key: 'password' };

export const DOOMED: Record<string, Doomed> = {
  'bad-name': {
    object: deployment('bad-name', { image: 'local.test/Box::1' }),
    cause: /InvalidImageName/,
    sign: /InvalidImageName/,
  },
  'crash': {
    object: deployment('crash', { command: 'echo "cannot reach the database"; exit 3' }),
    cause: /exited with code 3/,
    sign: /"exitCode":3/,
  },
  'no-account': {
    object: deployment('no-account', { pod: { serviceAccountName: 'sonar' } }),
    cause: /serviceaccount "sonar" not found/,
    sign: /"sonar" not found/,
  },
  'no-image': {
    object: deployment('no-image', { image: '127.0.0.1:1/nothing:1' }),
    cause: /cannot pull image 127.0.0.1:1\/nothing:1/,
    sign: /ErrImagePull/,
  },
  'no-secret': {
    object: deployment('no-secret', { container: { env: [{ name: 'PASSWORD', valueFrom: { secretKeyRef } }] } }),
    cause: /secret "db" not found/,
    sign: /"db" not found|CreateContainerConfigError/,
  },
  'no-volume': {
    object: deployment('no-volume', {
      pod: { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] },
    }),
    cause: /persistentvolumeclaim "data" not found/,
    sign: /data\\?" not found/,
  },
  'oom': {
    object: deployment('oom', {
      command: 'sleep 1; exec tail /dev/zero',
      container: { resources: { limits: { memory: '24Mi' } } },
    }),
    cause: /ran out of memory \(OOMKilled/,
    sign: /OOMKilled/,
  },
  'probe': {
    object: deployment('probe', { probe: { httpGet: { path: '/healthz', port: 8080 } } }),
    cause: /Readiness probe failed/,
    sign: /Readiness probe failed/,
    mayHeal: true,
  },
  'too-big': {
    object: deployment('too-big', { container: { resources: { requests: { cpu: '4000' } } } }),
    cause: /Insufficient cpu/,
    sign: /Insufficient cpu/,
    mayHeal: true,
  },
};
