import type { Installable } from '../../step/constructs/installable';
import type { INamespace } from '../../step/constructs/namespace';

/** Whether a run of the namespace's own step may change an object of that type, and so a value that is read from it. */
export function mayWrite(namespace: INamespace | undefined, type: string): boolean {
  const kinds = (namespace as Partial<Installable> | undefined)?._writtenKinds;
  return kinds === undefined || kinds.includes(type.split('.')[0]);
}
