/**
 * Tests that need the sandbox. They run concurrently, so each makes what it needs under unique names.
 * Jest starts them before any `beforeAll` inside a `describe`.
 */
import { noCluster, noContainers } from './cluster';

const TIMEOUT_MS = 300_000;

type Body = () => Promise<unknown>;

/** A concurrent test, or with a reason a skipped one that has the reason in its title. */
export function testUnless(reason: string | undefined, name: string, body: Body, timeout = TIMEOUT_MS): void {
  if (reason) test.skip(`${name} (skipped: ${reason})`, body);
  else test.concurrent(name, body, timeout);
}

/** Needs a control plane. The node may be simulated. */
export function clusterTest(name: string, body: Body, timeout?: number): void {
  testUnless(noCluster, name, body, timeout);
}

/** Needs containers that really run. */
export function containerTest(name: string, body: Body, timeout?: number): void {
  testUnless(noContainers, name, body, timeout);
}

/** Needs a control plane, and overlaps no other test of its `*.serial.test.ts` file. */
export function serialTest(name: string, body: Body, timeout = TIMEOUT_MS): void {
  if (noCluster) testUnless(noCluster, name, body);
  else test(name, body, timeout);
}
