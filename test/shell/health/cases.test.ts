/**
 * Argo CD's health test data (argoproj/argo-cd, Apache-2.0), with the labels that its contributors gave. This project
 * does not carry it: KUBE_INSTALL_HEALTH_CASES names a folder whose cases.jsonl has one Case a line.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Health } from '../../../lib/testing/health';
import { testUnless } from '../../support/tests';

interface Case {
  readonly source: string;
  readonly expected: string;
  readonly object: { apiVersion?: string };
}

type Judged = Case & { readonly state: string };

const FOLDER = process.env.KUBE_INSTALL_HEALTH_CASES;
const noCases = FOLDER ? undefined : 'KUBE_INSTALL_HEALTH_CASES names no folder of health cases';

/** Where a sick case passes or a healthy one is held up, and why. */
const DIFFERENCES: Record<string, string> = {
  'CustomResourceDefinition/crd-v1-non-structual-degraded': 'it is established, so its kind is served',
  'CronWorkflow/degradedCronWorkflowWithSubmissionError': 'the error stands until the next run, even once corrected',
  'CronJob/degraded': 'a past run says nothing of the spec that was just applied',
  'PodDisruptionBudget/degraded': 'a budget may select pods of a later step, or allow no disruption by design',
  'Elasticsearch/ready_yellow': 'it serves all its data, and a small cluster stays yellow for good',
  'Elasticsearch/progressing': 'it says Ready and green; no test can add up the counts of its node sets',
  'BackendTLSPolicy/progressing_observed_generation': "a stale entry may be a former ancestor's, which never changes",

  'DeploymentConfig/healthy': 'it has no latestVersion, so it has never been rolled out',
  'DeploymentConfig/healthy_zero_replicas': 'its spec asks for three replicas, and it has none',
  'KafkaBridge/healthy': 'it has a deletionTimestamp',
  'KafkaConnect/healthy': 'it has a deletionTimestamp',
  'KafkaConnector/healthy': 'it has a deletionTimestamp',
  'Exchange/healthy': 'its observedGeneration is stale',
};

const isSick = ({ expected }: Case): boolean => expected === 'Progressing' || expected === 'Degraded';
const isHealthy = ({ expected }: Case): boolean => expected === 'Healthy';
const passes = ({ state }: Judged): boolean => state === 'healthy' || state === 'unchecked';
const share = (cases: Judged[], holds: (it: Judged) => boolean): number => cases.filter(holds).length / cases.length;

function readCases(): Case[] {
  const lines = readFileSync(join(FOLDER!, 'cases.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

function judge(cases: Case[]): Judged[] {
  return Health.judge(cases.map(({ object }) => object)).map(({ state }, index) => ({ ...cases[index], state }));
}

testUnless(noCases, 'the rules differ from the labels in the listed cases alone', async () => {
  const judged = judge(readCases());
  expect(share(judged.filter(isSick), passes)).toBeLessThanOrEqual(0.03);
  const differing = judged
    .filter((it) => (passes(it) ? isSick(it) : isHealthy(it)))
    .map(({ source }) => source.replace(/^[^/]+\/|testdata\/|\.yaml$/g, ''));
  expect(differing.sort()).toEqual(Object.keys(DIFFERENCES).sort());
});

testUnless(noCases, 'the convention alone judges most custom resources rightly', async () => {
  const custom = readCases().filter(
    ({ object: { apiVersion = '' } }) => apiVersion.includes('.') && !/openshift|apiextensions\.k8s/.test(apiVersion),
  );
  const judged = judge(custom.map((it) => ({ ...it, object: { ...it.object, apiVersion: 'no-rule.test/v1' } })));
  expect(share(judged.filter(isSick), ({ state }) => state === 'healthy')).toBeLessThanOrEqual(0.04);
  expect(share(judged.filter(isSick), passes)).toBeLessThanOrEqual(0.25);
  // Half of those held up are being deleted, or have a stale observedGeneration.
  expect(share(judged.filter(isHealthy), (it) => !passes(it))).toBeLessThanOrEqual(0.08);
});
