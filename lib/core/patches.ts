import { Checks } from './checks';
import { secretValuesOf } from './object';
import { hasToken, isOpaque } from './tokens';
import { Secret } from '../contract/data';

const OPERATIONS = ['add', 'remove', 'replace', 'move', 'copy', 'test'];

/** Checks the prop `patch`: part of an object, or a list of JSON Patch operations. */
export function checkPatchBody(patch: unknown, checks: Checks): void {
  if (isOpaque(patch)) return;
  if (typeof patch !== 'object' || patch === null || Object.keys(patch).length === 0) {
    checks.refuse(
      'patch',
      'is empty, or is not an object or a list',
      'give the fields to change, as data rather than text',
    );
  }
  if ('status' in patch)
    checks.refuse('patch', 'sets status, which the API server would ignore', "leave status to the object's controller");
  if (!Array.isArray(patch)) return;
  checks.each('patch', patch, (operation, within) => {
    if (isOpaque(operation)) return;
    const [op, path] = [within.text('op', operation?.op), within.text('path', operation?.path)];
    if (!hasToken(op) && !OPERATIONS.includes(op))
      within.refuse('op', `is ${JSON.stringify(op)}`, `give one of ${OPERATIONS.join(', ')}`);
    if (!hasToken(path) && !path.startsWith('/'))
      within.refuse('path', `is ${JSON.stringify(path)}`, 'write it as "/spec/replicas", with "~1" for a "/" in a key');
  });
}

/** The values that a patch puts into an object of that kind, if that may be a Secret. */
export function secretsInPatch(kind: string, patch: object): Secret | undefined {
  return kind === 'Secret' || hasToken(kind) ? new Secret(valuesIn(patch)) : undefined;
}

function valuesIn(patch: object): unknown {
  if (isOpaque(patch)) return patch;
  if (Array.isArray(patch)) return patch.map((operation) => (isOpaque(operation) ? operation : operation.value));
  return secretValuesOf({ ...patch, apiVersion: 'v1', kind: 'Secret', metadata: { name: '' } });
}
