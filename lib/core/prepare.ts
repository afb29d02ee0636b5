import { Fn, Token } from 'cdktf';
import { Checks } from './checks';
import { kindInfo } from './kinds';
import { labelOf } from './object';
import { asWhole, escapeForTerraform, hasToken, isOpaque } from './tokens';
import { KubeObject } from '../contract/data';

/** One construct's record must fit in a ConfigMap. */
const MOST_OBJECTS = 4000;
/** How deep lists and maps may be nested. */
export const MOST_DEPTH = 100;
const SERVER_SET = ['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields', 'selfLink'];

/** An object as the user gave it, and where it came from: "objects[2]" or "app.yaml:14". */
export interface RawObject {
  readonly value: unknown;
  readonly origin: string;
}

type Plain = Record<string, unknown>;

/**
 * Checks objects and makes them ready to apply: Lists are opened, what the server sets is dropped, and each object
 * that may need a namespace has one.
 */
export function prepareObjects(
  raw: RawObject[],
  namespace: string | undefined,
  checks: Checks,
  prop: string,
): KubeObject[] {
  const refuse = (origin: string, problem: string, remedy: string): never =>
    checks.refuse(prop, `(${origin}) ${problem}`, remedy);
  const copies = raw.flatMap(({ value, origin }) =>
    openLists({ value: copyData(asWhole(value), 0, (...why) => refuse(origin, ...why)), origin }),
  );
  if (copies.length > MOST_OBJECTS)
    checks.refuse(prop, `has ${copies.length} objects`, `spread them over constructs of at most ${MOST_OBJECTS}`);
  const scopes = scopesOfCrds(copies.map(({ value }) => value));
  return copies.map(({ value, origin }) => {
    if (isOpaque(value)) return inNamespace(value as KubeObject, namespace);
    if (!isPlain(value))
      return refuse(origin, 'is not an object', 'give a Kubernetes object, with apiVersion, kind and metadata');
    const unsendable = findUnsendable(value);
    if (unsendable)
      refuse(
        origin,
        `has ${unsendable}, which the API server cannot take in an apply`,
        "remove it, or give the value as base64 in binaryData or a Secret's data",
      );
    const object = { ...value, metadata: asWhole(value.metadata) } as unknown as KubeObject;
    for (const member of ['apiVersion', 'kind'] as const) {
      if (typeof object[member] !== 'string' || object[member] === '')
        refuse(origin, `has no ${member}`, `add ${member}`);
    }
    if (!hasToken(object.kind) && !/^[A-Za-z][A-Za-z0-9-]*$/.test(object.kind)) {
      refuse(
        origin,
        `has the kind ${JSON.stringify(object.kind)}`,
        'write it in letters and digits, such as "ConfigMap"',
      );
    }
    const { type, nameRule, namespaced = scopes.get(type) } = kindInfo(object.kind, object.apiVersion)!;
    if (isOpaque(object.metadata)) return namespaced === false ? object : inNamespace(object, namespace);
    if (!isPlain(object.metadata) || object.metadata.name === undefined) {
      refuse(
        origin,
        `has a ${object.kind} with no metadata.name`,
        'name it: an object with only generateName cannot be applied twice',
      );
    }
    for (const member of ['name', 'namespace'] as const) {
      const given = typeof (object.metadata[member] ?? '');
      if (given !== 'string')
        refuse(
          origin,
          `has a ${object.kind} whose metadata.${member} is of type ${given}`,
          'give a string; in YAML, quote it',
        );
    }
    checks.name(`${prop} (${origin}) metadata.name`, object.metadata.name, nameRule);
    const own = namespaced === false ? undefined : object.metadata.namespace || namespace;
    if (own !== undefined) checks.name(`${prop} (${origin}) metadata.namespace`, own, 'label');
    if (own === undefined && namespaced) {
      refuse(
        origin,
        `has ${labelOf(object)} with no namespace`,
        'set its metadata.namespace, or give the construct a namespace in place of a cluster',
      );
    }
    const metadata = Object.fromEntries(Object.entries(object.metadata).filter(([key]) => !SERVER_SET.includes(key)));
    return withField({ ...object, metadata: { ...metadata, name: object.metadata.name, namespace: own } });
  });
}

/** The key that two declarations of one object share; undefined if it is not known at synth. */
export function declarationKey(object: KubeObject): string | undefined {
  if (isOpaque(object) || isOpaque(object.metadata)) return undefined;
  return [kindInfo(object.kind, object.apiVersion)!.type, object.metadata.namespace, object.metadata.name].join('\n');
}

/**
 * If a run ends between creating an object and recording its UID, our field manager is the proof that it is ours. An
 * object with no field at all would have no manager, so it gets one.
 */
function withField(object: KubeObject): KubeObject {
  const isSet = (value: unknown): boolean =>
    value !== undefined && value !== null && (!isPlain(value) || Object.values(value).some(isSet));
  const { apiVersion, kind, metadata } = object;
  if (
    isSet({
      ...object,
      apiVersion: undefined,
      kind: undefined,
      metadata: { ...metadata, name: undefined, namespace: undefined },
    })
  )
    return object;
  return {
    ...object,
    apiVersion,
    kind,
    metadata: { ...metadata, annotations: { 'cdktf-kube-install/declared': 'true' } },
  };
}

/** The server reads an applied object as YAML, which refuses these characters or turns them into blanks. */
function findUnsendable(value: unknown, path = ''): string | undefined {
  if (typeof value === 'string') {
    const code = /[\x7f-\x9f\ufffe\uffff]/.exec(value)?.[0].charCodeAt(0);
    return code
      ? `the character U+${code.toString(16).toUpperCase().padStart(4, '0')} in ${path.slice(1) || 'a key'}`
      : undefined;
  }
  if (typeof value !== 'object' || value === null || isOpaque(value)) return undefined;
  for (const [key, item] of Object.entries(value)) {
    const found = findUnsendable(key, path) ?? findUnsendable(item, `${path}.${key}`);
    if (found) return found;
  }
  return undefined;
}

function inNamespace(object: KubeObject, namespace: string | undefined): KubeObject {
  if (namespace === undefined) return object;
  const metadata = Fn.merge([
    escapeForTerraform({ namespace }),
    isOpaque(object) ? Fn.lookupNested(object, ['metadata']) : object.metadata,
  ]);
  return (isOpaque(object)
    ? Token.asAny(Fn.merge([object, { metadata }]))
    : { ...object, metadata: Token.asAny(metadata) }) as unknown as KubeObject;
}

function isPlain(value: unknown): value is Plain {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !isOpaque(value);
}

/** The items of a List, and of the Lists in it; any other object alone. */
export function openLists({ value, origin }: RawObject): RawObject[] {
  if (!isPlain(value) || typeof value.kind !== 'string' || !value.kind.endsWith('List')) return [{ value, origin }];
  const items = value.items === null ? [] : value.items;
  if (!Array.isArray(items) || isOpaque(items)) return [{ value, origin }];
  // The API server leaves these out of the items of a ConfigMapList, and the like.
  const implied = { apiVersion: value.apiVersion, kind: value.kind.slice(0, -'List'.length) };
  const typed = (item: unknown): unknown =>
    isPlain(item) && !item.kind && !item.apiVersion ? { ...item, ...implied } : item;
  return items.flatMap((item, index) => openLists({ value: typed(item), origin: `${origin}, items[${index}]` }));
}

/** Whether the kinds that these objects' own CRDs define are namespaced. */
function scopesOfCrds(values: unknown[]): Map<string, boolean> {
  const scopes = new Map<string, boolean>();
  for (const value of values) {
    if (
      !isPlain(value) ||
      value.kind !== 'CustomResourceDefinition' ||
      !isPlain(value.spec) ||
      !isPlain(value.spec.names)
    )
      continue;
    const { scope, group, names } = value.spec;
    if (typeof scope === 'string' && !hasToken(scope)) scopes.set(`${names.kind}.${group}`, scope !== 'Cluster');
  }
  return scopes;
}

/** A deep copy that holds only what JSON can, so that a later change to the user's object changes nothing. */
export function copyData(value: unknown, depth: number, refuse: (problem: string, remedy: string) => never): unknown {
  if (isOpaque(value)) return value;
  if (
    typeof value === 'function' ||
    typeof value === 'symbol' ||
    (typeof value === 'number' && !Number.isFinite(value))
  ) {
    refuse(
      `holds ${typeof value === 'number' ? 'NaN or infinity' : `a ${typeof value}`}, which JSON cannot`,
      'give a string, a finite number, a list or a map',
    );
  }
  if (typeof value === 'string' && value.includes('#{TfToken['))
    refuse('has a list token inside a string', 'join the list with Fn.join');
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MOST_DEPTH) refuse(`is nested more than ${MOST_DEPTH} deep, or contains itself`, 'flatten it');
  if (Array.isArray(value)) return value.map((item) => copyData(item, depth + 1, refuse));
  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === 'function') return copyData(toJSON.call(value), depth + 1, refuse);
  if (value instanceof Map || value instanceof Set)
    refuse('holds a Map or a Set, which JSON cannot', 'give a plain object or an array');
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copyData(item, depth + 1, refuse)]));
}
