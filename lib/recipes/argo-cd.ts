import { Construct } from 'constructs';
import { exposing } from './exposure';
import { OperatorRecipe, OperatorRecipeProps } from './operator-recipe';
import { isSettings, overlay, withoutNulls } from './overlay';
import { Duration } from '../duration';
import { Gate } from '../gate/gate';
import { Installable } from '../installable';
import { INamespace } from '../namespace/namespace';
import { OperatorSubscription } from '../operator/operator-subscription';
import { ExposeOptions, TlsTermination } from '../tool/expose-options';
import { Source } from '../tool/source';
import { ToolDeployment } from '../tool/tool-deployment';

const KIND = { apiVersion: 'argoproj.io/v1beta1', kind: 'ArgoCD' };
const COMPONENTS = ['application-controller', 'redis', 'repo-server', 'server'];

/** Props for `ArgoCd`. */
export interface ArgoCdProps extends OperatorRecipeProps {
  /** The namespace of the instance. */
  readonly namespace: INamespace;
  /**
   * The name of the instance.
   * @default "argocd"
   */
  readonly name?: string;
  /**
   * Whether it may manage the whole cluster, and not just namespaces that are labelled for it.
   * @default false
   */
  readonly clusterWide?: boolean;
  /**
   * Any fields of the ArgoCD resource's spec, merged over the recipe's. Null removes one.
   * @default - none
   */
  readonly spec?: Record<string, any>; // eslint-disable-line @typescript-eslint/no-explicit-any -- jsii's JSON type
  /**
   * How it is reached from outside.
   * @default - it is not exposed
   */
  readonly expose?: ExposeOptions;
}

/** Argo CD or OpenShift GitOps: the operator, and one instance. It is healthy when that is Available and its server answers. */
export class ArgoCd extends OperatorRecipe {
  public readonly lastStep: Installable;
  /** The operator's subscription. */
  public readonly subscription: OperatorSubscription;
  /** The Secret whose key "admin.password" holds the password of the user "admin". */
  public readonly adminSecretName: string;

  public constructor(scope: Construct, id: string, props: ArgoCdProps) {
    super(scope, id);
    const { name = 'argocd', expose } = props;
    const namespace = props.namespace ?? this._refuse('namespace', 'is missing', 'pass a NamespaceSetup');
    this._requireMap('spec', props.spec);
    const isRedHat = this.isRedHat(namespace.cluster, props);
    const packageName = isRedHat ? 'openshift-gitops-operator' : 'argocd-operator';
    // The list replaces the operator's own, which holds the instance that OpenShift GitOps makes for itself.
    const env = props.clusterWide
      ? { ARGOCD_CLUSTER_CONFIG_NAMESPACES: `${isRedHat ? 'openshift-gitops,' : ''}${namespace.name}` }
      : undefined;
    const pinnedCsv = isRedHat ? undefined : 'argocd-operator.v0.18.0';
    this.subscription = this.subscribe(packageName, props, {
      cluster: namespace.cluster,
      packageName,
      namespaceName: packageName,
      pinnedCsv,
      env,
    });
    this.adminSecretName = `${name}-cluster`;

    // A server that speaks TLS redirects plain HTTP, so behind a router that ends TLS it would redirect for ever.
    const isPlain =
      expose && [TlsTermination.EDGE, TlsTermination.NONE].includes(expose.tls?.termination ?? TlsTermination.EDGE);
    const spec = withoutNulls(overlay({ server: isPlain ? { insecure: true } : undefined }, props.spec));
    const https = !(isSettings(spec.server) && spec.server.insecure);
    const endpoint = { name: `${name}-server`, portName: https ? 'https' : 'http', path: '/healthz', bodyEquals: 'ok' };
    const available = Gate.field({
      ...KIND,
      name,
      path: 'status.phase',
      oneOf: ['Available'],
      suspectOn: ['Failed'],
      pods: `app.kubernetes.io/name in (${COMPONENTS.map((component) => `${name}-${component}`).join()})`,
      operator: {
        namespace: this.subscription.namespace.name,
        selector: `control-plane=${isRedHat ? 'gitops-operator' : 'controller-manager'}`,
        container: 'manager',
      },
    });
    const step = (
      stepId: string,
      after: Installable,
      gates: Gate[],
      objects: object[],
      exposure?: ExposeOptions,
    ): ToolDeployment =>
      new ToolDeployment(this, stepId, {
        ...this.stepOptions(props, Duration.minutes(15), gates),
        namespace,
        dependsOn: [after],
        source: Source.objects(objects),
        // Not under the Service's name: the operator deletes a Route or an Ingress of that name.
        expose: exposing(exposure, name, endpoint),
      });
    const { gates = [] } = props;
    const instance = step(
      'argocd',
      this.subscription,
      [available, Gate.service({ ...endpoint, https }), ...(expose ? [] : gates)],
      [{ ...KIND, metadata: { name }, spec }],
    );
    this.lastStep = expose ? step('argocd-url', instance, gates, [], expose) : instance;
  }
}
