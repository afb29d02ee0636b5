/** Upstream CRDs, which this project does not carry. KUBE_INSTALL_CRDS names a folder of them. */
import { readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { KubeObject } from '../sandbox/api';

/** Why there are none, for `testUnless`; undefined when there are. */
export const noSharedCrds = process.env.KUBE_INSTALL_CRDS
  ? undefined
  : 'KUBE_INSTALL_CRDS names no folder of upstream CRDs';

export interface SharedCrds {
  /** The absolute paths of the YAML files. */
  readonly files: string[];
  /** The absolute path of one, such as `openshift-routes.yaml`. */
  path(name: string): string;
  read(name: string): KubeObject;
}

export function sharedCrds(): SharedCrds {
  if (noSharedCrds) throw new Error(`${noSharedCrds}: use testUnless(noSharedCrds, ...)`);
  const folder = resolve(process.env.KUBE_INSTALL_CRDS!);
  const path = (name: string): string => join(folder, name);
  const files = readdirSync(folder)
    .filter((name) => name.endsWith('.yaml'))
    .map(path);
  return { files, path, read: (name) => parse(readFileSync(path(name), 'utf8')) };
}
