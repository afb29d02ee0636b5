import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verdictOn } from './objects';
import { applied, AWKS, describeEach } from '../../support';

// A crash loop fails only on a later crash, which a still picture never shows; pod.test.ts moves the picture.
const RECORDINGS = [
  ['healthy', 'ready', /^$/],
  ['bad-name', 'hopeless', /cause\tcontainer app of pod bad-name-\S+: InvalidImageName: /],
  ['crash', 'pending', /cause\tcontainer app of pod crash-\S+ exited with code \d+\n[^]*evidence\t\| last words/],
  ['oom', 'pending', /cause\tcontainer app of pod oom-\S+ ran out of memory[^]*help\traise resources.limits.memory/],
  [
    'no-account',
    'suspect',
    /0 of 1 replicas created\ncause\tReplicaSet no-account-5b9bfbdb84 cannot create pods: serviceaccount "sonar" not found\n/,
  ],
  ['no-image', 'suspect', /cause\tcontainer app of pod no-image-\S+ cannot pull image \S+: failed to pull/],
  ['no-secret', 'suspect', /cause\t.*secret "[\w-]+" not found/],
  ['no-volume', 'suspect', /cause\t.*persistentvolumeclaim "[\w-]+" not found/],
  ['probe', 'pending', /cause\t.*is not ready: Readiness probe failed: /],
  ['too-big', 'pending', /cause\t.*cannot be scheduled: .*Insufficient/],
] as const;

describeEach(AWKS, ({ command }) => {
  test.each(RECORDINGS)('the recording %s is %s', (name, verdict, says) => {
    const text = readFileSync(join(__dirname, '..', '..', 'recordings', 'workloads', `${name}.jsonl`), 'utf8');
    const cluster = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const result = verdictOn(applied(cluster[0]), cluster, { awk: command, task: () => ({ out: 'last words\n' }) });
    expect(result).toEqual({ verdict, finding: expect.stringMatching(says) });
  });
});
