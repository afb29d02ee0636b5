/** Doomed installs beyond the nine of the tests. Each is one Deployment, so that every contender can install it. */
import { Doomed } from '../support/doomed';
import { deployment, DeploymentOptions } from '../support/fixtures';

const volume = (source: object, mount = {}): DeploymentOptions => ({
  pod: { volumes: [{ name: 'v', ...source }] },
  container: { volumeMounts: [{ name: 'v', mountPath: '/v', ...mount }] },
});
const apart = (kind: string, app: string): DeploymentOptions => ({
  pod: {
    affinity: {
      [kind]: {
        requiredDuringSchedulingIgnoredDuringExecution: [
          { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: { app } } },
        ],
      },
    },
  },
});
const spread = {
  maxSkew: 1,
  topologyKey: 'zone',
  whenUnsatisfiable: 'DoNotSchedule',
  labelSelector: { matchLabels: { app: 'spread' } },
};

/** The Deployment, the cluster's own words, and what a report must say if that is something else. */
const CASES: Record<string, [DeploymentOptions, RegExp, RegExp?]> = {
  'never-pull': [
    { image: 'local.test/absent:1', container: { imagePullPolicy: 'Never' } },
    /ErrImageNeverPull|pull policy of Never/,
  ],
  'absent-command': [{ command: ['serve'] }, /executable file not found/],
  'not-runnable': [{ command: ['/etc'] }, /is a directory|permission denied/],
  'as-root': [
    { container: { securityContext: { runAsNonRoot: true } } },
    /has runAsNonRoot and image will run as root/,
  ],
  'seccomp': [
    { container: { securityContext: { seccompProfile: { type: 'Localhost', localhostProfile: 'absent.json' } } } },
    /seccomp profile/,
  ],
  'absent-map': [volume({ configMap: { name: 'settings' } }), /configmap \\?"settings\\?" not found/],
  'absent-key': [
    {
      container: { env: [{ name: 'A', valueFrom: { configMapKeyRef: { name: 'kube-root-ca.crt', key: 'absent' } } }] },
    },
    /couldn't find key absent/,
  ],
  'host-path': [volume({ hostPath: { path: '/absent', type: 'Directory' } }), /hostPath type check failed/],
  'csi-driver': [
    volume({ csi: { driver: 'absent.fruit.example' } }),
    /not found in the list of registered CSI drivers/,
  ],
  'unbound': [
    volume({
      ephemeral: {
        volumeClaimTemplate: { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } },
      },
    }),
    /unbound immediate PersistentVolumeClaims/,
  ],
  'init-crash': [
    { pod: { initContainers: [{ name: 'migrate', image: 'local.test/box:1', command: ['sh', '-c', 'exit 7'] }] } },
    /"exitCode":7/,
    /init container migrate .*code 7/,
  ],
  'post-start': [
    { container: { lifecycle: { postStart: { exec: { command: ['false'] } } } } },
    /FailedPostStartHook|PostStartHook/,
    /postStart hook|PostStartHook/,
  ],
  'liveness': [
    {
      probe: 'false',
      container: { livenessProbe: { exec: { command: ['false'] }, periodSeconds: 2, failureThreshold: 1 } },
    },
    /failed liveness probe/,
  ],
  'selector': [{ pod: { nodeSelector: { disk: 'ssd' } } }, /node affinity\/selector/],
  'near': [apart('podAffinity', 'absent'), /pod affinity rules/],
  'apart': [{ ...apart('podAntiAffinity', 'apart'), replicas: 2 }, /anti-affinity rules/],
  'spread': [{ pod: { topologySpreadConstraints: [spread] } }, /topology spread constraints/],
  'host-port': [{ replicas: 2, container: { ports: [{ containerPort: 80, hostPort: 18080 }] } }, /free ports/],
  'gpu': [{ container: { resources: { limits: { 'fruit.example/gpu': '1' } } } }, /Insufficient fruit.example\/gpu/],
  'gated': [{ pod: { schedulingGates: [{ name: 'fruit.example/hold' }] } }, /scheduling gates/],
  'priority': [{ pod: { priorityClassName: 'absent' } }, /no PriorityClass with name absent/],
  'runtime': [{ pod: { runtimeClassName: 'absent' } }, /RuntimeClass \\?"absent\\?" not found/],
};

export const MORE_DOOMED: Record<string, Doomed> = Object.fromEntries(
  Object.entries(CASES).map(([id, [options, sign, cause = sign]]) => [
    id,
    { object: deployment(id, options), sign, cause },
  ]),
);
