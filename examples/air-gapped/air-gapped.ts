import { TerraformVariable } from 'cdktf';
import { Construct } from 'constructs';
import { ArgoCd, CatalogSource, CertManager, Cluster, NamespaceSetup, SealedSecrets } from 'cdktf-kube-install';

/**
 * Neither the runner nor the cluster reaches the internet: charts, images and the operator catalog all come from one
 * mirror. The nodes must be set up to pull the images that OLM's bundles name from that mirror too.
 */
export function airGapped(stack: Construct): void {
  const variable = (name: string, description: string, sensitive = false): string =>
    new TerraformVariable(stack, name, { type: 'string', description, sensitive }).stringValue;
  const registry = variable('registry', 'The host of the mirror, such as mirror.example.com');
  const caCertificate = variable('registry_ca', "The PEM text of the mirror's CA");
  const login = {
    username: variable('username', 'A user of the mirror'),
    password: variable('password', "That user's password", true),
  };

  const cluster = new Cluster(stack, 'cluster');
  const namespace = (name: string): NamespaceSetup =>
    new NamespaceSetup(stack, name, {
      cluster,
      name,
      pullSecrets: [{ name: 'mirror', registries: [{ server: registry, ...login }] }],
    });
  const charts = { repository: `oci://${registry}/charts`, login, caCertificate };

  const image = (name: string): object => ({ image: { repository: `${registry}/jetstack/cert-manager-${name}` } });
  new CertManager(stack, 'certificates', {
    namespace: namespace('cert-manager'),
    helm: { chart: 'cert-manager', ...charts },
    values: {
      global: { imagePullSecrets: [{ name: 'mirror' }] },
      ...image('controller'),
      webhook: image('webhook'),
      cainjector: image('cainjector'),
      acmesolver: image('acmesolver'),
    },
  });

  new SealedSecrets(stack, 'secrets', {
    namespace: namespace('sealed-secrets'),
    helm: { chart: 'sealed-secrets', ...charts },
    values: { image: { registry, pullSecrets: ['mirror'] } },
  });

  const operators = namespace('argocd-operator');
  const mirror = new CatalogSource(stack, 'catalog', {
    namespace: operators,
    name: 'mirror',
    image: `${registry}/olm/catalog:v1`,
    pullSecrets: ['mirror'],
  });
  new ArgoCd(stack, 'argo', {
    namespace: namespace('argocd'),
    subscription: { namespace: operators, catalog: mirror.catalog },
  });
}
