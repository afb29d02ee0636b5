import { ITerraformDependable } from 'cdktf';

/** A CatalogSource to subscribe from. OLM sees those in the Subscription's namespace and in its global catalog namespace. */
export class Catalog {
  /** The catalog that upstream OLM ships with. */
  public static readonly OPERATOR_HUB = new Catalog('operatorhubio-catalog', 'olm');
  /** OpenShift's catalog of Red Hat's operators. */
  public static readonly RED_HAT = new Catalog('redhat-operators', 'openshift-marketplace');
  /** OpenShift's catalog of certified partners' operators. */
  public static readonly CERTIFIED = new Catalog('certified-operators', 'openshift-marketplace');
  /** OpenShift's catalog of community operators. */
  public static readonly COMMUNITY = new Catalog('community-operators', 'openshift-marketplace');

  /** A CatalogSource that exists. For one of this stack, use its `catalog` property. */
  public static named(name: string, namespace: string): Catalog {
    return new Catalog(name, namespace);
  }

  /** @internal */
  public static _of(name: string, namespace: string, source: ITerraformDependable): Catalog {
    return new Catalog(name, namespace, [source]);
  }

  /** The CatalogSource's name. */
  public readonly name: string;
  /** The CatalogSource's namespace. */
  public readonly namespace: string;
  /** @internal */
  public readonly _dependsOn: ITerraformDependable[];

  private constructor(name: string, namespace: string, dependsOn: ITerraformDependable[] = []) {
    this.name = name;
    this.namespace = namespace;
    this._dependsOn = dependsOn;
  }
}
