import { configMapObjects, consoleLinkObjects, Exposure, ingressObjects, routeObjects } from './expose-objects';
import { ExposeServiceOptions, ExposeTls, TlsTermination } from './expose-options';
import { Action, Entrance } from '../../contract/actions';
import { KubeObject, Manifest, Secret } from '../../contract/data';
import { ExposureProbe, TargetOf } from '../../contract/targets';
import { Checks } from '../../core/checks';
import { prepareObjects } from '../../core/prepare';
import { hasToken } from '../../core/tokens';
import { Cluster } from '../../step/constructs/cluster';
import { byPlatform, Platform } from '../../step/constructs/platform';
import { Gate } from '../../step/gate/gate';
import { StepHosts } from '../../step/host/step-hosts';
import { Need } from '../../step/step';

/** What exposing adds to a step. */
export interface BoundExposure {
  readonly actions: Action[];
  /** Every object that it may apply, on either platform. */
  readonly objects: KubeObject[];
  readonly needs: Need[];
  /** The host that the probe runs on, if any. */
  readonly hosts: StepHosts;
}

/** `checks` are those of the prop `expose`. */
export function bindExposure(
  options: ExposeServiceOptions,
  cluster: Cluster,
  namespace: string | undefined,
  checks: Checks,
): BoundExposure {
  if (namespace === undefined)
    return checks.refuse(
      '',
      'needs the namespace of the Service',
      'give the construct a namespace in place of a cluster',
    );
  const exposure = checkExposure(options, cluster, namespace, checks);
  const { service, port, portName, name, host, path, tls } = exposure;
  const objects: KubeObject[] = [];
  const manifest = (values: object[]): Manifest | undefined => {
    const prepared = prepareObjects(
      values.map((value) => ({ value, origin: 'from its options' })),
      namespace,
      checks,
      '',
    );
    objects.push(...prepared);
    return prepared.length > 0 ? new Manifest(prepared) : undefined;
  };
  const secrets = tls.key ? new Secret(tls.key) : undefined;
  const entrance: Entrance = { namespace, service, port, portName, name, host, secrets };
  const entrances = byPlatform(cluster.platform, {
    openshift: () => [
      {
        type: 'route',
        ...entrance,
        objects: manifest(routeObjects(exposure)),
        link: manifest(consoleLinkObjects(exposure)),
      },
    ],
    kubernetes: () => [
      { type: 'ingress', ...entrance, objects: host ? manifest(ingressObjects(exposure)) : undefined },
    ],
  });
  const hosts = new StepHosts();
  const probe = probeOf(exposure, hosts, checks);
  const publish: Action = {
    type: 'publish',
    scheme: tls.termination === TlsTermination.NONE ? 'http' : 'https',
    path,
    objects: manifest(configMapObjects(exposure)),
    probe: probe?.target,
  };
  return { actions: [...entrances, publish], objects, needs: probe?.needs ?? [], hosts };
}

function checkExposure(options: ExposeServiceOptions, cluster: Cluster, namespace: string, checks: Checks): Exposure {
  const { service, path = '/', consoleLink, configMap } = options;
  checks.name('service', service, 'label');
  checks.oneOf(options, ['port', 'portName'], true);
  checks.integer('port', options.port, 1, 65535);
  const name = checks.name('name', options.name ?? service, 'label');
  const host = options.host ?? (cluster.ingressDomain && `${name}-${namespace}.${cluster.ingressDomain}`);
  if (host !== undefined) checkHost(host, checks);
  else if (cluster.platform === Platform.KUBERNETES)
    checks.refuse('host', 'is missing, and an Ingress needs one', 'give it, or give the Cluster an ingressDomain');
  if (!hasToken(path) && !/^\/[^\s#?]*$/.test(path))
    checks.refuse('path', `is ${JSON.stringify(path)}`, 'start it with "/", and leave out blanks and any query');

  const tls = checkTls(options.tls ?? {}, checks.within('tls'));
  if (tls.termination === TlsTermination.PASSTHROUGH && path !== '/')
    checks.refuse('path', 'cannot be seen by a router that passes TLS through', 'drop it, or use REENCRYPT');
  if (consoleLink) checks.text('consoleLink.text', consoleLink.text);
  if (consoleLink && tls.termination === TlsTermination.NONE)
    checks.refuse('consoleLink', 'takes only an https URL', 'drop it, or turn TLS on');
  if (configMap) checks.name('configMap.name', configMap.name, 'subdomain');
  if (configMap?.key !== undefined && !hasToken(configMap.key) && !/^[\w.-]+$/.test(configMap.key)) {
    checks.refuse('configMap.key', `is ${JSON.stringify(configMap.key)}`, 'use letters, digits, "-", "_" and "."');
  }
  return { ...options, namespace, name, host, path, tls };
}

function checkHost(host: string, checks: Checks): void {
  checks.name('host', host, 'subdomain');
  if (hasToken(host) || host.split('.').every((label) => label.length <= 63)) return;
  checks.refuse(
    'host',
    `${JSON.stringify(host)} has a part of more than 63 characters, which DNS cannot hold`,
    'give a shorter host or name',
  );
}

function checkTls(tls: ExposeTls, checks: Checks): Exposure['tls'] {
  const { termination = TlsTermination.EDGE } = tls;
  checks.member('termination', termination, { TlsTermination }, 'synth');
  const source = checks.oneOf(tls, ['secretName', 'certificate'], true);
  if (source === 'secretName') checks.name('secretName', tls.secretName, 'subdomain');
  if ((tls.certificate === undefined) !== (tls.key === undefined))
    checks.refuse('certificate', 'and key go together', 'give both or neither');
  for (const prop of ['certificate', 'key', 'destinationCaCertificate'] as const) {
    const text = tls[prop];
    if (text !== undefined && !hasToken(text) && !text.includes('-----BEGIN '))
      checks.refuse(prop, 'is not PEM text', "give the file's content, not its path");
  }
  if (source && [TlsTermination.PASSTHROUGH, TlsTermination.NONE].includes(termination)) {
    checks.refuse(source, `is not used with termination ${termination.toUpperCase()}`, 'drop one of the two');
  }
  if (tls.destinationCaCertificate !== undefined && termination !== TlsTermination.REENCRYPT) {
    checks.refuse('destinationCaCertificate', 'is used only with termination REENCRYPT', 'set that, or drop it');
  }
  return { ...tls, termination };
}

/** An http gate without its URL, which the runtime adds once it knows the host. */
function probeOf(
  exposure: Exposure,
  hosts: StepHosts,
  checks: Checks,
): { target: ExposureProbe; needs?: Need[] } | undefined {
  if (exposure.skipProbe && exposure.probe)
    checks.refuse('probe', 'and skipProbe exclude each other', 'give only one of them');
  if (exposure.skipProbe) return undefined;
  const { path = exposure.path, ...options } = exposure.probe ?? {};
  const within = checks.within('probe');
  if (!hasToken(path) && !/^\/[^\s#]*$/.test(path))
    within.refuse('path', `is ${JSON.stringify(path)}`, 'start it with "/", and percent-encode blanks');
  const { followRedirects = options.status === undefined && options.headers === undefined } = options;
  const { target, needs } = Gate.http({ ...options, followRedirects, url: 'https://host' })._bind({
    checks: within,
    hasCluster: true,
    hosts,
  });
  const probe = { ...(target as TargetOf<'http'>), url: undefined, label: undefined, path };
  return { target: probe, needs };
}
