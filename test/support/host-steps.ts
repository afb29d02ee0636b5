/** Runs a step that has no cluster and no tokens straight through the runtime, which costs far less than Terraform. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { App, TerraformStack, Testing } from 'cdktf';
import { Construct } from 'constructs';
import { Host, HostKey, HostProps, Installable, StartupScript } from '../../lib';
import { Installation } from '../../lib/step/installation';
import { processesWith } from '../sandbox/processes';
import { tempFolder } from './cleanup';
import { Running } from './running';
import { Sshd } from './sshd';

/** A Host for a test's server, with the right key and the right host key. */
export function hostFor(scope: Construct, id: string, server: Sshd, props: Partial<HostProps> = {}): Host {
  const key = (props.privateKey ?? props.privateKeyVariable) ? {} : { privateKeyPath: server.key.path };
  const hostKey = HostKey.pinned(server.hostKey.publicKey);
  return new Host(scope, id, { address: '127.0.0.1', port: server.port, user: server.user, hostKey, ...key, ...props });
}

export interface HostStepRun extends Running {
  /** The step's HOME. */
  readonly home: string;
  /** The commands of the live processes that the step started on this side. */
  leftovers(): string[];
}

/** Starts the step with no agent and an empty home. */
export function startStep(define: (stack: TerraformStack) => Installable, env: NodeJS.ProcessEnv = {}): HostStepRun {
  const dir = tempFolder('step');
  const [home, tmp] = [join(dir, 'home'), join(dir, 'tmp with 100% space')];
  for (const folder of [home, tmp]) mkdirSync(folder);
  const app = new App({ outdir: dir, context: { cdktfJsonPath: join(dir, 'cdktf.json') } });
  const step = define(new TerraformStack(app, 'test'))._step;
  app.synth();
  const encode = (value: unknown): string => Buffer.from(JSON.stringify(value)).toString('base64');
  const running = new Running(['sh', 'kube-install/main.sh', step.file()[0], 'test'], {
    cwd: join(dir, 'stacks', 'test'),
    env: {
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: tmp,
      ...Installation.of(step.scope).versions(),
      KUBE_INSTALL_PLAN: encode(step.header()),
      KUBE_INSTALL_SECRETS: step.props.secrets && encode(step.props.secrets),
      ...env,
    },
  });
  return Object.assign(running, { home, leftovers: () => processesWith('TMPDIR', tmp).map(({ command }) => command) });
}

/** The text of a StartupScript that has no tokens. */
export function startupText(define: (stack: TerraformStack) => StartupScript): string {
  return Buffer.from(define(new TerraformStack(Testing.app(), 'test')).base64, 'base64').toString();
}
