import { BoundGate, GateContext } from './binding';
import { CloudInitGateOptions, StartupScriptGateOptions } from './boot-options';

export function startupScriptGate(
  { host, script }: StartupScriptGateOptions,
  { checks, hosts }: GateContext,
): BoundGate {
  const runOn = hosts.place(checks, 'host', host);
  if (script?._record === undefined)
    checks.refuse('script', 'is not a StartupScript', 'pass the construct, not its text');
  return { target: { rule: 'startup', label: 'start-up script', runOn, record: script._record } };
}

export function cloudInitGate({ host, strict }: CloudInitGateOptions, { checks, hosts }: GateContext): BoundGate {
  return { target: { rule: 'cloudInit', label: 'cloud-init', runOn: hosts.place(checks, 'host', host), strict } };
}
