import { Action } from '../../contract/actions';
import { hasToken } from '../../core/tokens';

/** What kind of cluster it is. */
export enum Platform {
  /** Tools are exposed by Ingresses. */
  KUBERNETES = 'kubernetes',
  /** Tools are exposed by Routes; there are projects, SCCs and a console. */
  OPENSHIFT = 'openshift',
}

/**
 * The actions for a platform. If it is not known at synth, both lists go into the plan and the runtime chooses.
 * @internal
 */
export function byPlatform(platform: Platform | undefined, choices: Record<Platform, () => Action[]>): Action[] {
  if (platform !== undefined && !hasToken(platform)) return choices[platform]();
  return [{ type: 'by_platform', platform, openshift: choices.openshift(), kubernetes: choices.kubernetes() }];
}
