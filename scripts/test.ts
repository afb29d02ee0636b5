/** `npm test -- JEST-ARGUMENT...` */
import { busybox } from '../test/sandbox/debian';
import { runOnRealOlm } from '../test/sandbox/real-olm';
import { runIn, runInNewSandbox, runWithoutSandbox } from '../test/sandbox/run';
import { findLongLived, forcedNode, whyNoControlPlane } from '../test/sandbox/sandbox';
import { installAllToolsets } from '../test/sandbox/toolsets';

const OWN_SANDBOX = '--own-sandbox';

export function main(args: string[]): Promise<number> {
  const jest = [process.execPath, require.resolve('jest/bin/jest'), ...args.filter((arg) => arg !== OWN_SANDBOX)];
  const forced = forcedNode();
  const impossible = whyNoControlPlane();
  if (impossible && forced) throw new Error(`KUBE_INSTALL_NODE is ${forced}, but ${impossible}`);
  if (impossible) {
    console.error(`sandbox: cluster tests will be skipped, because ${impossible}`);
    return runWithoutSandbox(jest);
  }
  installAllToolsets();
  busybox();
  if (process.env.KUBE_INSTALL_REAL_OLM) return runOnRealOlm(process.env.KUBE_INSTALL_REAL_OLM, jest);
  const running = args.includes(OWN_SANDBOX) ? undefined : findLongLived();
  return running && running.node === (forced ?? running.node) ? runIn(running, jest) : runInNewSandbox(jest);
}
