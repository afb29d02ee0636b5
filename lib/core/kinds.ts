import type { NameRule } from './checks';
import { readTable } from '../contract/table-files';

/** A kind in its group, with what contract/tables/kinds.tsv says of it. */
export interface KindInfo {
  /** As the runtime writes it: Kind.group, or the bare Kind in the core group. */
  readonly type: string;
  /** Undefined where only the cluster knows. */
  readonly namespaced?: boolean;
  readonly nameRule: NameRule;
  /** Whether kubectl can make a strategic patch of it. */
  readonly strategic: boolean;
}

const BY_TYPE = new Map<string, KindInfo>();
/** The kinds that may be named without an apiVersion. Synth relies on the scope of no other. */
const BARE = new Map<string, KindInfo>();

for (const [type, scope, nameRule, , , traits] of readTable('kinds.tsv')) {
  const has = (trait: string): boolean => traits.split(',').includes(trait);
  const info = {
    type,
    namespaced: has('bare') ? scope === 'namespace' : undefined,
    nameRule: nameRule as NameRule,
    strategic: has('bare') && has('built-in') && !has('merge-only'),
  };
  BY_TYPE.set(type, info);
  if (has('bare')) BARE.set(type.split('.')[0], info);
}

/** What is known of a kind. Without an apiVersion, undefined unless it is a known one. */
export function kindInfo(kind: string, apiVersion?: string): KindInfo | undefined {
  if (apiVersion === undefined) return BARE.get(kind);
  const group = apiVersion.includes('/') ? `.${apiVersion.slice(0, apiVersion.indexOf('/'))}` : '';
  const type = `${kind}${group}`;
  return BY_TYPE.get(type) ?? { ...(BY_TYPE.get(`*${group}`) ?? BY_TYPE.get('*.*')!), type };
}
