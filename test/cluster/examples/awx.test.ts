import { createServer, Socket } from 'node:net';
import { awx } from '../../../examples/awx/awx';
import { AwxGeneration, Source } from '../../../lib';
import {
  api,
  apiPath,
  containerTest,
  createNamespace,
  deployment,
  eventually,
  NODE_IP,
  onCleanUp,
  Project,
  seconds,
} from '../../support';
import { listen } from '../../support/listen';
import { Router } from '../../support/openshift';
import { printedBy, reportBy } from '../../support/operators';
import { answering, chartOf, control, run, serve, shared, vendorCrd } from '../../support/vendors';

const API = 'awx.ansible.com/v1beta1';
const PING = '{"ha":false,"version":"19.1.0","active_node":"awx-0","instances":[]}';
const UNDEFINED = `fatal: [localhost]: FAILED! => {"msg": "AnsibleUndefinedVariable: 'tower_loadbalancer_annotations' is undefined"}`;
const served = shared(() => serve(vendorCrd(API, 'AWX')));

/** A namespace in which the test plays awx-operator. What it logs comes out of the operator's pod. */
async function site(labels: Record<string, string>, container: string) {
  await served();
  const [namespace, router] = [await createNamespace('awx'), await Router.start()];
  router.serveIngresses(namespace);
  let log: Socket;
  const port = await listen(
    createServer((socket) => (log = socket)),
    NODE_IP,
  );
  const operator = deployment('awx-operator', {
    command: `httpd -p 8080; sleep 86400 | nc ${NODE_IP} ${port}`,
    probe: { tcpSocket: { port: 8080 } },
    container: { name: container },
  });
  Object.assign(operator.spec.template.metadata.labels, labels);

  control(apiPath(API, 'awxs', namespace), async (instance) => {
    const {
      spec,
      metadata: { name },
    } = instance;
    const report = (...conditions) =>
      api.patchStatus(apiPath(API, 'awxs', namespace, name), {
        conditions: conditions.map(([type, status, reason]) => ({ type, status, reason })),
      });
    if (spec.tower_ingress_type === 'LoadBalancer' && spec.tower_loadbalancer_annotations === undefined) {
      (await eventually(() => log ?? false)).write(
        `TASK [installer : Apply Resources]\n${UNDEFINED}\n{"level":"error","msg":"Reconciler error"}\nPLAY RECAP\n`,
      );
      return report(['Running', 'False', 'Running'], ['Failure', 'True', 'Failed']);
    }
    await report(['Running', 'True', 'Running']);
    await run(
      answering(`${name}-service`, '/api/v2/ping/', PING, { namespace, labels: { 'app.kubernetes.io/part-of': name } }),
    );
    return report(['Running', 'True', 'Successful']);
  });
  return { namespace, operator, project: new Project({ env: router.env }), ingress: { helm: { chart: chartOf([]) } } };
}

const afterFault = shared(async () => {
  const { namespace, operator, project, ingress } = await site({ name: 'awx-operator' }, 'awx-operator');
  const synth = (instance) =>
    project.synth((stack) =>
      awx(stack, {
        namespace,
        ingress,
        operator: { source: Source.objects([operator]) },
        awx: { timeout: seconds(200), ...instance },
      }),
    );
  synth({ spec: { tower_loadbalancer_annotations: null }, grace: seconds(3) });
  return { namespace, project, synth, fault: await project.apply() };
});

containerTest(
  "without the annotations that 0.9.0 reads, the step fails with the operator's own error",
  async () => {
    const report = reportBy((await afterFault()).fault, 'instance');

    expect(report).toMatch(/stage: +AWX awx\n +cause: +Failure is True/);
    expect(report).toContain("'tower_loadbalancer_annotations' is undefined");
    expect(report).not.toContain('PLAY RECAP');
  },
  600_000,
);

containerTest(
  'the recipe sends them, and an admission webhook that does not answer yet is waited for',
  async () => {
    const { namespace, project, synth } = await afterFault();
    const webhook = {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: { name: namespace },
      webhooks: [
        {
          name: 'validate.nginx.ingress.kubernetes.io',
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig: { service: { namespace, name: 'ingress-nginx-controller-admission' } },
          namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
          rules: [
            { apiGroups: ['networking.k8s.io'], apiVersions: ['v1'], operations: ['CREATE'], resources: ['ingresses'] },
          ],
        },
      ],
    };
    await api.create(webhook);
    onCleanUp(() => api.delete(webhook));
    synth({});

    const result = await project.mustApply({
      onLine: (line) => line.includes('failed calling webhook') && api.delete(webhook),
    });

    expect(printedBy(result, 'instance_awx-url')).toMatch(
      /failed calling webhook "validate.nginx[^]*exposed at https:\/\/awx.example.test/,
    );
    expect((await api.get(apiPath(API, 'awxs', namespace, 'awx'))).spec).toEqual({
      tower_ingress_type: 'LoadBalancer',
      tower_loadbalancer_annotations: '',
    });
  },
  600_000,
);

containerTest('the same program installs with the current operator', async () => {
  const { namespace, operator, project, ingress } = await site(
    { 'control-plane': 'controller-manager' },
    'awx-manager',
  );
  project.synth((stack) =>
    awx(stack, {
      namespace,
      ingress,
      operator: { generation: AwxGeneration.CURRENT, helm: { chart: chartOf([operator]) } },
      awx: { timeout: seconds(200) },
    }),
  );

  await project.mustApply();

  const { spec, status } = await api.get(apiPath(API, 'awxs', namespace, 'awx'));
  expect(spec).toEqual({ service_type: 'LoadBalancer', service_annotations: '' });
  expect(status.conditions[0].reason).toBe('Successful');
});
