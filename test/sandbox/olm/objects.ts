/** Helpers that the stand-in's controllers share. */
import { isDeepStrictEqual } from 'node:util';
import { Api, ApiError, KubeObject, pathOf } from '../api';

export const api = new Api();

/** Replaces an object's status, there and here, unless it reads so already. A stale object gives a conflict. */
export async function setStatus(object: KubeObject, wanted: KubeObject): Promise<void> {
  const status = JSON.parse(JSON.stringify(wanted));
  if (isDeepStrictEqual(object.status, status)) return;
  Object.assign(object, await api.request('PUT', `${pathOf(object)}/status`, { ...object, status }));
}

export async function createIfAbsent(object: KubeObject): Promise<void> {
  await api.create(object).catch((error) => {
    if (!(error instanceof ApiError && error.code === 409)) throw error;
  });
}

export function referenceTo({ apiVersion, kind, metadata }: KubeObject): KubeObject {
  return { apiVersion, kind, name: metadata.name, uid: metadata.uid };
}

/** For the times that OLM's own CRDs require. The real time would make every sync a change. */
export const SOME_TIME = '2026-01-01T00:00:00Z';

export function condition(type: string, holds: boolean, reason?: string, message?: string): KubeObject {
  return { type, status: holds ? 'True' : 'False', reason, message };
}

export function holds(object: KubeObject | undefined, type: string): boolean {
  return object?.status?.conditions?.some((each: KubeObject) => each.type === type && each.status === 'True') ?? false;
}

export function named(objects: KubeObject[], name: string | undefined): KubeObject | undefined {
  return objects.find((object) => object.metadata.name === name);
}

/** One namespace as a controller sees it. `csvs` leaves out copies, and `catalogs` includes the global ones. */
export interface Scene {
  readonly namespace: string;
  readonly catalogs: KubeObject[];
  readonly groups: KubeObject[];
  readonly subscriptions: KubeObject[];
  readonly plans: KubeObject[];
  readonly csvs: KubeObject[];
}
