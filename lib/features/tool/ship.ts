import { Construct } from 'constructs';
import { Installation } from '../../step/installation';
import { digestOf } from '../../terraform/encoder';

/**
 * Copies files into the stack's output folder, and returns their folder as the runtime names it. That name is a digest
 * of their names and content, so a plan that holds it changes when they do.
 */
export function shipFiles(scope: Construct, files: [string, Buffer | string][]): string {
  const folder = `files/${digestOf(JSON.stringify(files.map(([name, content]) => [name, digestOf(content, 64)])))}`;
  for (const [name, content] of files) Installation.of(scope).addFile(`${folder}/${name}`, content);
  return folder;
}
