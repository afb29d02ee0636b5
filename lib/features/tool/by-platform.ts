import { BoundSource, SourceContext } from './binding';
import { Action } from '../../contract/actions';
import { KubeObject, Manifest } from '../../contract/data';
import { declarationKey, prepareObjects } from '../../core/prepare';
import { hasToken } from '../../core/tokens';
import { byPlatform, Platform } from '../../step/constructs/platform';
import { Need } from '../../step/step';

/** One of two sources. Unless the platform is known at synth, both go into the plan. */
export function bindByPlatform(context: SourceContext, bind: (platform: Platform) => BoundSource): BoundSource {
  const { platform, namespace, checks } = context;
  if (platform !== undefined && !hasToken(platform)) return bind(platform);
  const declared = new Map<unknown, KubeObject>();
  const needs: Need[] = [];
  let release: KubeObject | undefined;
  const actionsFor = (choice: Platform) => (): Action[] => {
    const source = bind(choice);
    const objects = prepareObjects(source.objects ?? [], namespace, checks, 'source');
    for (const object of [...objects, ...(source.declares ?? [])])
      declared.set(declarationKey(object) ?? object, object);
    needs.push(...(source.needs ?? []));
    release ??= source.release;
    return [
      ...(objects.length > 0 ? [{ type: 'apply', objects: new Manifest(objects) } satisfies Action] : []),
      ...(source.actions ?? []),
    ];
  };
  const actions = byPlatform(platform, {
    openshift: actionsFor(Platform.OPENSHIFT),
    kubernetes: actionsFor(Platform.KUBERNETES),
  });
  return { actions, needs, release, declares: [...declared.values()] };
}
