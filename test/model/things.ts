/** The objects that histories are about. There are few, so that edits keep meeting the same ones. */

export type Kind = 'ConfigMap' | 'Deployment' | 'PersistentVolumeClaim' | 'Namespace' | 'CRD' | 'Resource';

export interface Thing {
  readonly kind: Kind;
  /** The Namespace or CRD that takes it along when deleted. Without a Namespace, it is in the history's own. */
  readonly within?: string;
  /** Only someone else makes it. */
  readonly onlyForeign?: boolean;
  /** Only the stack makes it: someone else's would rightly go with its Namespace. */
  readonly neverForeign?: boolean;
  /** A chart has it in `crds/`, and not among its templates. */
  readonly inCrdsFolder?: boolean;
}

/** A Namespace or CRD comes before what is within it. */
export const THINGS: Record<string, Thing> = {
  'space-1': { kind: 'Namespace' },
  'space-2': { kind: 'Namespace' },
  'crd-1': { kind: 'CRD' },
  'crd-2': { kind: 'CRD', inCrdsFolder: true },
  'map-1': { kind: 'ConfigMap' },
  'map-2': { kind: 'ConfigMap' },
  'map-3': { kind: 'ConfigMap' },
  'map-4': { kind: 'ConfigMap' },
  'map-5': { kind: 'ConfigMap' },
  'web': { kind: 'Deployment' },
  'claim-1': { kind: 'PersistentVolumeClaim' },
  'claim-2': { kind: 'PersistentVolumeClaim' },
  'space-1-map': { kind: 'ConfigMap', within: 'space-1', neverForeign: true },
  'space-1-claim': { kind: 'PersistentVolumeClaim', within: 'space-1', neverForeign: true },
  'space-2-map': { kind: 'ConfigMap', within: 'space-2', neverForeign: true },
  'space-2-guest': { kind: 'PersistentVolumeClaim', within: 'space-2', onlyForeign: true },
  'crd-1-item': { kind: 'Resource', within: 'crd-1' },
  'crd-1-guest': { kind: 'Resource', within: 'crd-1', onlyForeign: true },
  'crd-2-item': { kind: 'Resource', within: 'crd-2' },
  'crd-2-guest': { kind: 'Resource', within: 'crd-2', onlyForeign: true },
};

export const IDS = Object.keys(THINGS);

export function holdsData(id: string): boolean {
  return ['Namespace', 'PersistentVolumeClaim', 'CRD'].includes(THINGS[id].kind);
}
