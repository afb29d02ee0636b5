import type { GateOptions } from './options';
import type { Host } from '../host/host';
import type { StartupScript } from '../host/startup-script';

/** Options for `Gate.startupScript`. */
export interface StartupScriptGateOptions extends GateOptions {
  /** The machine. */
  readonly host: Host;
  /** The script that it was given. */
  readonly script: StartupScript;
}

/** Options for `Gate.cloudInit`. */
export interface CloudInitGateOptions extends GateOptions {
  /** The machine. */
  readonly host: Host;
  /**
   * Whether recoverable errors, such as a deprecated key, fail the gate.
   * @default - they warn
   */
  readonly strict?: boolean;
}
