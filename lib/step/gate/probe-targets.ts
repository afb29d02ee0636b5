import { BoundGate, GateContext, namespaceFor, requireCluster } from './binding';
import {
  AdmitsGateOptions,
  CommandGateOptions,
  HttpExpectation,
  HttpGateOptions,
  ProbeGateOptions,
  ServiceGateOptions,
  TcpGateOptions,
} from './options';
import { Document, Secret } from '../../contract/data';
import { TargetOf, WantedAnswer } from '../../contract/targets';
import { Checks } from '../../core/checks';
import { labelOf } from '../../core/object';
import { checkedScript } from '../../core/posix/script-text';
import { prepareObjects } from '../../core/prepare';
import { hasToken } from '../../core/tokens';

function expectation({ status, bodyEquals, bodyContains, failOn }: HttpExpectation, checks: Checks): WantedAnswer {
  checks.oneOf({ bodyEquals, bodyContains }, ['bodyEquals', 'bodyContains'], true);
  if (bodyContains !== undefined) checks.text('bodyContains', bodyContains);
  return { status: checks.integer('status', status, 100, 599), bodyEquals, bodyContains, failOn };
}

/** A probe that runs on a host if its options name one, and else needs these commands on the runner. */
function placed(
  target: TargetOf<'http' | 'tcp' | 'command'>,
  { runOn }: ProbeGateOptions,
  { checks, hosts }: GateContext,
  ...commands: string[]
): BoundGate {
  if (runOn === undefined) return { target, needs: commands.map((command) => ({ command })) };
  return { target: { ...target, runOn: hosts.place(checks, 'runOn', runOn) } };
}

export function serviceGate(options: ServiceGateOptions, context: GateContext): BoundGate {
  const { checks } = context;
  const namespace = namespaceFor(options.namespace, context);
  const name = checks.name('name', options.name, 'label');
  checks.oneOf(options, ['port', 'portName'], true);
  const port = checks.integer('port', options.port, 1, 65535) ?? options.portName ?? '';
  const path = options.path ?? '/';
  if (!hasToken(path) && !/^\/[^\s#]*$/.test(path))
    checks.refuse('path', `is ${JSON.stringify(path)}`, 'start it with "/", and percent-encode blanks');
  const url = `/api/v1/namespaces/${namespace}/services/${options.https ? 'https' : 'http'}:${name}:${port}/proxy${path}`;
  const label = `GET ${path} on Service ${name}${port === '' ? '' : `:${port}`}`;
  return { target: { rule: 'service', label, namespace, name, url, ...expectation(options, checks) } };
}

export function httpGate(options: HttpGateOptions, context: GateContext): BoundGate {
  const { checks } = context;
  const url = checks.text('url', options.url);
  if (!hasToken(url) && !/^https?:\/\/\S+$/.test(url))
    checks.refuse('url', 'is not an http or https URL', 'give one such as "https://host/healthz"');
  const given = checks.entries('headers', options.headers);
  const headers = Object.entries({
    ...options.headers,
    ...(options.bearerToken !== undefined && { Authorization: `Bearer ${options.bearerToken}` }),
  });
  for (const [name, value] of headers) {
    if (/[\r\n]/.test(name + value)) checks.refuse('headers', `has a line end in ${JSON.stringify(name)}`, 'remove it');
  }
  const secrets = [...given.map(([, value]) => value), options.bearerToken].filter((value) => value !== undefined);
  const { caCertificate, insecure, followRedirects } = options;
  const target: TargetOf<'http'> = {
    rule: 'http',
    // A login or a query may hold a secret.
    label: `GET ${url.replace(/\/\/[^/@]*@/, '//').replace(/\?.*/, '')}`,
    url,
    headers: headers.length > 0 ? headers.map(([name, value]) => `${name}: ${value}\n`).join('') : undefined,
    secrets: secrets.length > 0 ? new Secret(secrets) : undefined,
    caCertificate,
    insecure,
    followRedirects,
    ...expectation(options, checks),
  };
  return placed(target, options, context, 'curl');
}

export function tcpGate(options: TcpGateOptions, context: GateContext): BoundGate {
  const { checks } = context;
  const name = checks.text('host', options.host);
  if (!hasToken(name) && !/^[\w.:-]+$/.test(name))
    checks.refuse('host', `is ${JSON.stringify(name)}`, 'give a name or an address, with no scheme');
  const host = name.includes(':') && !hasToken(name) ? `[${name}]` : name;
  const port = checks.integer('port', options.port ?? NaN, 1, 65535);
  return placed({ rule: 'tcp', label: `TCP ${host}:${port}`, host, port }, options, context, 'curl');
}

export function admitsGate(options: AdmitsGateOptions, context: GateContext): BoundGate {
  requireCluster(context);
  const objects = prepareObjects(
    [{ value: options.manifest, origin: 'to try' }],
    context.namespace,
    context.checks,
    'manifest',
  );
  const target: TargetOf<'admits'> = {
    rule: 'admits',
    label: `admission of ${objects.map(labelOf).join(', ')}`,
    object: new Document(objects),
  };
  return { target, needs: [{ client: 18, server: 13 }] };
}

export function commandGate(options: CommandGateOptions, context: GateContext): BoundGate {
  const { checks } = context;
  const secrets = checks
    .environment('secrets', options.secrets)
    .map(({ name, value }) => ({ name, value: new Secret(value) }));
  const target: TargetOf<'command'> = {
    rule: 'command',
    label: options.description ?? 'command',
    script: checkedScript(checks, 'script', options.script),
    environment: [...checks.environment('environment', options.environment), ...secrets],
    attemptTimeout: checks.seconds('attemptTimeout', options.attemptTimeout) ?? 30,
    failOnExitCodes: options.failOnExitCodes,
  };
  return placed(target, options, context);
}
