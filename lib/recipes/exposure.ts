import { HttpExpectation } from '../gate/options';
import { ExposeOptions, ExposeServiceOptions } from '../tool/expose-options';

/** A tool's health endpoint, and where it is served. */
export interface Endpoint extends HttpExpectation {
  /** The Service. */
  readonly name: string;
  readonly portName: string;
  readonly path: string;
}

/** Exposes a tool's Service. From outside it must answer as it does inside, unless the user says what to ask or expect. */
export function exposing(
  options: ExposeOptions | undefined,
  name: string,
  endpoint: Endpoint,
): ExposeServiceOptions | undefined {
  if (!options) return undefined;
  const { name: service, portName, ...health } = endpoint;
  const { path, status, bodyEquals, bodyContains } = options.probe ?? {};
  const isUsers =
    options.skipProbe ||
    (path ?? status ?? bodyEquals ?? bodyContains) !== undefined ||
    !health.path.startsWith(options.path ?? '/');
  const probe = isUsers ? options.probe : { ...options.probe, ...health };
  return { ...options, name: options.name ?? name, service, portName, probe };
}
