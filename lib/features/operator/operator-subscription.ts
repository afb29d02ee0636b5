import { Construct } from 'constructs';
import { Catalog } from './catalog';
import { OperatorConfig } from './config';
import { InstallMode } from './install-mode';
import { joinNeighbours } from './neighbours';
import { Document, Manifest } from '../../contract/data';
import { Checks } from '../../core/checks';
import { isOpaque } from '../../core/tokens';
import { Installable, InstallOptions } from '../../step/constructs/installable';
import { INamespace } from '../../step/constructs/namespace';

const CONFIG_MEMBERS = 'env envFrom resources nodeSelector tolerations affinity volumes volumeMounts annotations'.split(
  ' ',
);

/** Who approves an operator's InstallPlans. */
export enum InstallPlanApproval {
  /** OLM does, so the operator follows its channel. */
  AUTOMATIC = 'Automatic',
  /** A person does, even the first. The step prints the command, and waits. */
  MANUAL = 'Manual',
}

/** Props for `OperatorSubscription`. */
export interface OperatorSubscriptionProps extends InstallOptions {
  /** The namespace that the operator runs in. */
  readonly namespace: INamespace;
  /** The operator's package in the catalog. */
  readonly packageName: string;
  /**
   * The channel to follow. Changing it upgrades in place.
   * @default - that of an existing Subscription, or else the package's default
   */
  readonly channel?: string;
  /**
   * The catalog to install from.
   * @default - that of an existing Subscription, or else the one catalog that offers the package
   */
  readonly catalog?: Catalog;
  /**
   * The version to install and stay at, such as "cider-operator.v1.0.0". Raising it upgrades through those between.
   * @default - the operator follows its channel
   */
  readonly pinnedCsv?: string;
  /**
   * The version to install first. Unlike a pin, it does not keep OLM from upgrading.
   * @default - the newest of the channel
   */
  readonly startingCsv?: string;
  /**
   * Who approves InstallPlans. Leave it out with `pinnedCsv`.
   * @default - that of an adopted Subscription, or else InstallPlanApproval.AUTOMATIC
   */
  readonly installPlanApproval?: InstallPlanApproval;
  /**
   * The namespaces that the operator watches.
   * @default - those of the namespace's OperatorGroup; or else its own if the package supports that, and all if not
   */
  readonly installMode?: InstallMode;
  /**
   * Changes to the operator's Deployments.
   * @default - none
   */
  readonly config?: OperatorConfig;
  /**
   * Whether to take over an orphan CSV, run a failed InstallPlan again and retry a failed unpack, rather than fail.
   * @default false
   */
  readonly repair?: boolean;
}

/** Installs an operator with OLM, and waits until its CSV has succeeded, its pods are healthy and its CRDs are served. */
export class OperatorSubscription extends Installable {
  /** The namespace that the operator runs in. */
  public readonly namespace: INamespace;
  /** The operator's package. */
  public readonly packageName: string;

  public constructor(scope: Construct, id: string, props: OperatorSubscriptionProps) {
    super(scope, id);
    const checks = this._checks;
    this.namespace = checks.given('namespace', props.namespace, 'NamespaceSetup');
    this.packageName = checks.name('packageName', props.packageName, 'subdomain');
    const { namespace, packageName } = this;
    const cluster = this._clusterOf({ namespace });

    if (props.installMode !== undefined && typeof props.installMode._bind !== 'function') {
      checks.refuse('installMode', 'is not an InstallMode', 'give one such as InstallMode.ALL_NAMESPACES');
    }
    const installMode = props.installMode?._bind(namespace.name, checks);
    const choice = { packageName, ...versionOf(props, checks), catalog: catalogOf(props.catalog, checks), installMode };
    // The Subscription itself is made at apply. This declares it, and gives it its line in a plan.
    const metadata = { name: packageName, namespace: namespace.name };
    const declared = [{ apiVersion: 'operators.coreos.com/v1alpha1', kind: 'Subscription', metadata, choice }];
    cluster._declare(this, declared, 'packageName');
    const manual = props.pinnedCsv !== undefined || props.installPlanApproval === InstallPlanApproval.MANUAL;
    joinNeighbours({ scope: this, namespace, mode: installMode, manual }, checks);

    const settings = { namespace: namespace.name, ...choice, ...configOf(props.config, checks), repair: props.repair };
    this._run(props, {
      cluster,
      namespace,
      records: true,
      actions: [{ type: 'subscribe', ...settings, declares: new Manifest(declared) }],
      // Adopting takes over the fields that are given. The gate is the action's own.
      plan: { objectOptions: [{ kind: 'Subscription', forceConflicts: true, gate: false }] },
      dependsOn: props.catalog?._dependsOn,
    });
  }
}

function versionOf(
  props: OperatorSubscriptionProps,
  checks: Checks,
): Pick<OperatorSubscriptionProps, 'channel' | 'pinnedCsv' | 'startingCsv' | 'installPlanApproval'> {
  const { channel, pinnedCsv, startingCsv, installPlanApproval } = props;
  if (channel !== undefined) checks.text('channel', channel);
  checks.oneOf(props, ['pinnedCsv', 'installPlanApproval'], true);
  const prop = checks.oneOf(props, ['pinnedCsv', 'startingCsv'], true);
  if (prop) {
    const version = /^v?(\d+\.\d+.*)$/.exec(checks.text(prop, props[prop]))?.[1];
    if (version)
      checks.refuse(prop, 'is a version', `give the name of its CSV, usually "${props.packageName}.v${version}"`);
    checks.name(prop, props[prop], 'subdomain');
  }
  checks.member('installPlanApproval', installPlanApproval, { InstallPlanApproval });
  return { channel, pinnedCsv, startingCsv, installPlanApproval };
}

function catalogOf(catalog: Catalog | undefined, checks: Checks): { name: string; namespace: string } | undefined {
  if (catalog === undefined) return undefined;
  if (!catalog?._dependsOn)
    checks.refuse('catalog', 'is not a Catalog', "give Catalog.named(name, namespace), or a CatalogSource's catalog");
  return {
    name: checks.name('catalog.name', catalog.name, 'subdomain'),
    namespace: checks.name('catalog.namespace', catalog.namespace, 'label'),
  };
}

function configOf(config: OperatorConfig | undefined, checks: Checks): { config?: Document; env?: Document } {
  if (config === undefined) return {};
  if (isOpaque(config)) checks.refuse('config', 'is a token as a whole', 'write its members out; each may be a token');
  const stray = Object.keys(config).find((key) => !CONFIG_MEMBERS.includes(key));
  if (stray) checks.refuse(`config.${stray}`, 'is not a setting', `use one of ${CONFIG_MEMBERS.join(', ')}`);
  const { env = {}, ...rest } = config;
  if (Array.isArray(env)) checks.refuse('config.env', 'is a list', 'give a map from names to values');
  return { config: new Document([rest]), env: new Document([env]) };
}
