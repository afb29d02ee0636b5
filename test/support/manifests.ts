/** What a Source comes to at synth, with no Terraform. */
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { App, TerraformStack, Testing } from 'cdktf';
import { Source, ToolDeployment, ToolDeploymentProps } from '../../lib';
import { tempFolder } from './cleanup';
import { placeIn } from './stacks';

/** A new folder with those files, keyed by their paths in it. An object is written as JSON. */
export function folderOf(files: Record<string, string | Buffer | object>): string {
  const folder = tempFolder('source');
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return folder;
}

export function fileOf(content: string | Buffer, name = 'app.yaml'): string {
  return join(folderOf({ [name]: content }), name);
}

/** A ToolDeployment "app" in namespace "tools" of a stack of its own. */
export function deploy(source: Source, props: Partial<ToolDeploymentProps> = {}, app = Testing.app()): ToolDeployment {
  const stack = new TerraformStack(app, 'test');
  return new ToolDeployment(stack, 'app', { namespace: placeIn(stack, 'tools'), source, ...props });
}

/** The JSON text of each object, as the runtime will send it. */
export function linesOf(source: Source): string[] {
  const lines = deploy(source)._step.file()[1].split('\n');
  return lines.filter((line) => line.startsWith('document-1\t')).map((line) => line.slice(line.indexOf('\t') + 1));
}

export function objectsOf(source: Source): any[] {
  return linesOf(source).map((line) => JSON.parse(line));
}

/** The message that synth refuses a source with. */
export function refusalOf(source: Source, props: Partial<ToolDeploymentProps> = {}): string {
  try {
    deploy(source, props);
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error('the source was not refused');
}

/** The files of the stack's output folder, by their paths in it. */
export function outputOf(source: Source): Record<string, string> {
  const outdir = tempFolder('out');
  const app = new App({ outdir, context: { cdktfJsonPath: join(outdir, 'cdktf.json') } });
  TerraformStack.of(deploy(source, {}, app)).addOverride('terraform.backend', { local: { path: 'state' } });
  app.synth();
  const folder = join(outdir, 'stacks', 'test');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

/** The report of one of several steps that failed in the same run. */
export function reportFor(output: string, id: string): string {
  const report = output.match(new RegExp(`^  error: \\S+/${id} .*\\n(    .*\\n)*`, 'm'))?.[0];
  if (!report) throw new Error(`no report on ${id} in:\n${output}`);
  return report;
}
