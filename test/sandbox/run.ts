/** Runs a command in a sandbox: in its network namespace, with its HOME, KUBECONFIG and tools. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { privateEnvironment, sandboxEnvironment } from './environment';
import { layout } from './layout';
import { tiedToParent } from './programs';
import { Sandbox, startSandbox, stopSandbox } from './sandbox';

/** Resolves to the command's exit status. */
export function runIn(sandbox: Sandbox, command: string[], env: NodeJS.ProcessEnv = {}): Promise<number> {
  const enter = sandbox.node === 'real' ? ['nsenter', `--net=/proc/${sandbox.clusterPid}/ns/net`] : [];
  return runInForeground([...enter, ...command], { ...sandboxEnvironment(sandbox.state), ...env });
}

/** Starts a sandbox for this one command. The command's temporary files go with it. */
export async function runInNewSandbox(command: string[]): Promise<number> {
  const sandbox = await startSandbox();
  try {
    const TMPDIR = join(sandbox.folder, 'tmp');
    mkdirSync(TMPDIR);
    chmodSync(TMPDIR, 0o1777);
    return await runIn(sandbox, command, { TMPDIR });
  } finally {
    await stopSandbox(sandbox);
  }
}

/** For a machine where no sandbox starts. The command still does not get the user's HOME or KUBECONFIG. */
export async function runWithoutSandbox(command: string[]): Promise<number> {
  const state = mkdtempSync(join(tmpdir(), 'kube-install-'));
  try {
    mkdirSync(layout(state).home);
    return await runInForeground(command, privateEnvironment(state));
  } finally {
    rmSync(state, { recursive: true, force: true });
  }
}

async function runInForeground(command: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const [program, ...args] = tiedToParent(command, 'TERM');
  const child = spawn(program, args, { env, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(signal, () => child.kill(signal));
  const [code, signal] = await once(child, 'exit');
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}
