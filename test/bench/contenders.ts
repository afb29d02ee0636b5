/** This library and its peers, each installing one object a tool into a namespace, side by side, and waiting for it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformStack } from 'cdktf';
import { KubeObject } from '../sandbox/api';
import { tempFolder } from '../support/cleanup';
import { Project } from '../support/project';
import { Running } from '../support/running';
import { placeIn, seconds, tool } from '../support/stacks';

export interface Observer {
  /** A line of output. */
  readonly onLine?: (text: string) => void;
  /** The wait for that tool has ended with success. */
  readonly onReady?: (name: string) => void;
}

/** Installs all the tools, and resolves to whether that succeeded and what it printed. */
export type Install = (observer?: Observer) => Promise<{ ok: boolean; output: string }>;

/** Does all that is not to be timed: writing files, synth and `terraform init`. */
type Prepare = (namespace: string, tools: KubeObject[], timeout: number) => Promise<Install>;

export const OURS = 'cdktf-kube-install';
export const HELM_PROVIDER = 'hashicorp/helm';
export const KUBERNETES_PROVIDER = 'hashicorp/kubernetes';

const nameOf = (object: KubeObject): string => object.metadata.name;

function chartOf(object: KubeObject): string {
  const chart = tempFolder('chart');
  mkdirSync(join(chart, 'templates'));
  writeFileSync(
    join(chart, 'Chart.yaml'),
    JSON.stringify({ apiVersion: 'v2', name: nameOf(object), version: '1.0.0' }),
  );
  writeFileSync(join(chart, 'templates', 'object.yaml'), JSON.stringify(object, undefined, 1));
  return chart;
}

/** Each tool's resource is named after it, so Terraform's own line says when it is done. */
async function withTerraform(define: (stack: TerraformStack) => unknown): Promise<Install> {
  const project = new Project();
  project.synth(define);
  await project.run(['version']);
  return async ({ onLine, onReady } = {}) => {
    const { code, output } = await project.apply({
      onLine: (text) => {
        onLine?.(text);
        const done = /^(?!terraform_data)\w+\.([a-z\d-]+)\w*: Creation complete/.exec(text);
        if (done) onReady?.(done[1]);
      },
    });
    return { ok: code === 0, output };
  };
}

function withProvider(provider: string, settings: object, type: string, bodies: [string, object][]): Promise<Install> {
  return withTerraform((stack) => {
    stack.addOverride(`terraform.required_providers.${provider}`, { source: `hashicorp/${provider}` });
    stack.addOverride(`provider.${provider}`, [settings]);
    stack.addOverride(`resource.${type}`, Object.fromEntries(bodies));
  });
}

function withCommands(tools: KubeObject[], commandsFor: (object: KubeObject) => string[][]): Install {
  const plans = tools.map((object) => ({ name: nameOf(object), commands: commandsFor(object) }));
  return async ({ onLine, onReady } = {}) => {
    let [ok, output] = [true, ''];
    const runAll = async ({ name, commands }: (typeof plans)[number]): Promise<void> => {
      for (const command of commands) {
        const result = await new Running(command, { onLine }).done;
        output += result.output;
        if (result.code !== 0) return void (ok = false);
      }
      onReady?.(name);
    };
    await Promise.all(plans.map(runAll));
    return { ok, output };
  };
}

export const CONTENDERS: Record<string, Prepare> = {
  [OURS]: (name, tools, timeout) =>
    withTerraform((stack) => {
      const namespace = placeIn(stack, name);
      for (const object of tools) tool(namespace, nameOf(object), [object], { timeout: seconds(timeout) });
    }),

  [HELM_PROVIDER]: (namespace, tools, timeout) =>
    withProvider(
      'helm',
      { kubernetes: { config_path: process.env.KUBECONFIG } },
      'helm_release',
      tools.map((object) => [
        nameOf(object),
        { name: nameOf(object), chart: chartOf(object), namespace, timeout, wait: true },
      ]),
    ),

  [KUBERNETES_PROVIDER]: (namespace, tools, timeout) =>
    withProvider(
      'kubernetes',
      { config_path: process.env.KUBECONFIG },
      'kubernetes_manifest',
      tools.map((object) => [
        nameOf(object),
        {
          manifest: { ...object, metadata: { ...object.metadata, namespace } },
          wait: [{ rollout: true }],
          timeouts: [{ create: `${timeout}s` }],
        },
      ]),
    ),

  'helm --wait': async (namespace, tools, timeout) =>
    withCommands(tools, (object) => [
      [
        'helm',
        'upgrade',
        '--install',
        nameOf(object),
        chartOf(object),
        '--namespace',
        namespace,
        '--wait',
        `--timeout=${timeout}s`,
      ],
    ]),

  'kubectl rollout status': async (namespace, tools, timeout) =>
    withCommands(tools, (object) => {
      const file = join(tempFolder('object'), 'object.json');
      writeFileSync(file, JSON.stringify(object));
      return [
        ['kubectl', '--namespace', namespace, 'apply', '--server-side', '-f', file],
        [
          'kubectl',
          '--namespace',
          namespace,
          'rollout',
          'status',
          `deployment/${nameOf(object)}`,
          `--timeout=${timeout}s`,
        ],
      ];
    }),
};

export async function mustInstall(install: Install, observer?: Observer): Promise<void> {
  const { ok, output } = await install(observer);
  if (!ok) throw new Error(`a healthy install failed:\n${output}`);
}
