import { ChartPatch } from './source-options';
import { RenderedPatch } from '../../contract/actions';
import { Document } from '../../contract/data';
import { Checks } from '../../core/checks';
import { checkPatchBody, secretsInPatch } from '../../core/patches';
import { copyData } from '../../core/prepare';
import { isOpaque } from '../../core/tokens';

/** A patch on what a chart renders, as features/tool/helm/patches.sh reads it. */
export function bindChartPatch(given: ChartPatch, checks: Checks): RenderedPatch {
  const kind = checks.text('kind', given?.kind);
  const name = given.name === undefined ? undefined : checks.name('name', given.name, 'segment');
  if (isOpaque(given.patch)) checks.refuse('patch', 'is one token', 'write its keys out; their values may be tokens');
  checkPatchBody(given.patch, checks);
  const patch = copyData(given.patch, 0, (problem, remedy) => checks.refuse('patch', problem, remedy)) as {
    metadata?: object;
  };
  if (isOpaque(patch.metadata))
    checks.refuse('patch', 'has one token for metadata', 'write its keys out; their values may be tokens');
  // kustomize wants a partial object to be named, and then goes by the target alone.
  const named = { apiVersion: 'v1', kind, ...patch, metadata: { ...patch.metadata, name: 'any' } };
  return {
    kind,
    name,
    patch: new Document([Array.isArray(patch) ? patch : named]),
    secrets: secretsInPatch(kind, patch),
  };
}
