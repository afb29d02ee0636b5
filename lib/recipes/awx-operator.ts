import { Token } from 'cdktf';
import { Construct } from 'constructs';
import { ChartRecipe, ChartRecipeProps } from './chart-recipe';
import { Duration, INamespace, Installable, OperatorPods, Source, ToolDeployment } from '../api';

const MANIFEST_0_9 = 'https://raw.githubusercontent.com/ansible/awx-operator/0.9.0/deploy/awx-operator.yaml';
const SHA256_0_9 = '438fac7ae34bbaea9bd515de8abd388c9d96688d9f9b0749f65037cc2a51fe2f';

/** A generation of awx-operator. Each reads other field names. */
export enum AwxGeneration {
  /** 2.x, from the community's Helm chart. It watches its own namespace only. */
  CURRENT = 'current',
  /** 0.9.0, from its manifest. It runs in the namespace "default", watches all, and its fields start with "tower_". */
  V0_9 = '0.9',
}

/** Props for `AwxOperator`. */
export interface AwxOperatorProps extends ChartRecipeProps {
  /**
   * The generation.
   * @default AwxGeneration.CURRENT
   */
  readonly generation?: AwxGeneration;
  /**
   * Where the operator's objects come from, such as a mirror of the manifest or a kustomization.
   * @default - the chart, or for 0.9.0 the manifest on GitHub, checked by its digest
   */
  readonly source?: Source;
}

/** awx-operator. Give it to one or more `Awx`. */
export class AwxOperator extends ChartRecipe {
  public readonly lastStep: Installable;
  /** The namespace that it runs in. */
  public readonly namespace: INamespace;
  /** Its generation. */
  public readonly generation: AwxGeneration;
  /** Its pods, for a gate that quotes their log. */
  public readonly pods: OperatorPods;

  public constructor(scope: Construct, id: string, props: AwxOperatorProps) {
    super(scope, id);
    this.requireOneOf('generation', Object.values(AwxGeneration), props.generation);
    this.generation = props.generation ?? AwxGeneration.CURRENT;
    if (!props.namespace) this.refuse('namespace', 'is missing', 'pass a NamespaceSetup');
    this.namespace = props.namespace;
    const isCurrent = this.generation === AwxGeneration.CURRENT;
    const pods = isCurrent
      ? { selector: 'control-plane=controller-manager', container: 'awx-manager' }
      : { selector: 'name=awx-operator' };
    this.pods = { ...pods, namespace: this.namespace.name };
    this.lastStep =
      isCurrent && !props.source
        ? this.installChart('awx-operator', props, {
            chart: 'awx-operator',
            repository: 'https://ansible-community.github.io/awx-operator-helm',
            version: '3.2.1',
            releaseName: props.name ?? 'awx-operator',
            values: {},
          })
        : this.installManifest(props);
  }

  private installManifest(props: AwxOperatorProps): ToolDeployment {
    const { namespace, source, objectOptions, gates = [] } = props;
    for (const prop of ['name', 'version', 'values', 'secretValues', 'helm'] as const) {
      if (props[prop] !== undefined)
        this.refuse(prop, 'is for the Helm chart, which this operator does not come from', 'drop it');
    }
    if (!source && namespace.name !== 'default' && !Token.isUnresolved(namespace.name)) {
      this.refuse(
        'namespace',
        `is "${namespace.name}", but the manifest of 0.9.0 grants its rights in "default"`,
        'pass that namespace; the instances may be in any',
      );
    }
    return new ToolDeployment(this, 'awx-operator', {
      ...this.stepOptions(props, Duration.minutes(10), gates),
      namespace,
      objectOptions,
      source: source ?? Source.url(MANIFEST_0_9, { sha256: SHA256_0_9 }),
    });
  }
}
