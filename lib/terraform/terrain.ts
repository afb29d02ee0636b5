import { TerraformElement } from 'cdktf';

/**
 * Lets cdktf's elements live in a stack of CDK Terrain (cdktn), which shares cdktf's tokens and type marks. At synth
 * cdktn has every element forget the provider features that it used, and cdktf's have none to forget.
 *
 * Aspects and `instanceof` do not cross the two packages, so the library must use neither on the app's constructs.
 */
export function supportCdkTerrain(): void {
  const element: object & { _resetResolveDiscoveredProviderFeatureUsage?: () => void } = TerraformElement.prototype;
  element._resetResolveDiscoveredProviderFeatureUsage ??= () => undefined;
}
