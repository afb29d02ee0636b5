import { Token } from 'cdktf';

/** Helm values, or the spec of a custom resource. */
export type Settings = Record<string, unknown>;

/** Whether it is a map whose keys are known at synth. */
export function isSettings(value: unknown): value is Settings {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
  return !Token.isUnresolved(value) && !Object.keys(value)[0]?.startsWith('&{TfToken[');
}

/** Merges maps deeply, the later over the earlier. Undefined is no value; null, a list or a token replaces what is there. */
export function overlay(...layers: (Settings | undefined)[]): Settings {
  const result: Settings = {};
  for (const [key, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    const below = result[key];
    if (isSettings(value)) result[key] = overlay(isSettings(below) ? below : undefined, value);
    else if (value !== undefined) result[key] = value;
  }
  return result;
}

/** For a custom resource, where null stands for leaving a field out. */
export function withoutNulls(settings: Settings): Settings {
  const kept = Object.entries(settings).filter(([, value]) => value !== null);
  return Object.fromEntries(kept.map(([key, value]) => [key, isSettings(value) ? withoutNulls(value) : value]));
}
