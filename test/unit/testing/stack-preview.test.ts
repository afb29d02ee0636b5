import { Resource as NullResource } from '@cdktf/provider-null/lib/resource';
import { TerraformLocal, TerraformStack, TerraformVariable, Testing } from 'cdktf';
import { Construct } from 'constructs';
import { Gate, HealthGate, NamespaceSetup, Source, StackPreview, ToolDeployment } from '../../../lib';
import { configMap, deployment, placeIn, tool } from '../../support';

function newStack() {
  const stack = new TerraformStack(Testing.app(), 'test');
  return { stack, namespace: placeIn(stack, 'tools') };
}

test('objects come back as they were given, with their namespace', () => {
  const { stack, namespace } = newStack();
  const data = { awkward: 'a "${b}" %{c}\n\t\\ e\u0301 \u0001', empty: '' };
  tool(namespace, 'web', [configMap('settings', data), deployment('web')]);

  const preview = StackPreview.of(stack);

  expect(preview.objects.map(({ kind }) => kind)).toEqual(['ConfigMap', 'Deployment']);
  expect(preview.findObject('ConfigMap', 'settings')).toEqual({
    ...configMap('settings', data),
    metadata: { name: 'settings', namespace: 'tools' },
  });
  expect(preview.step('web').actions).toEqual([{ type: 'apply', objects: preview.objects }]);
});

test('a token stands as its expression, wherever it is', () => {
  const { stack, namespace } = newStack();
  const variable = (name: string) => new TerraformVariable(stack, name, {});
  const spec = {
    image: `box:${variable('tag').stringValue}`,
    replicas: variable('count').numberValue,
    args: variable('args').listValue,
    whole: variable('text').stringValue,
  };
  tool(namespace, 'web', [{ apiVersion: 'a.test/v1', kind: 'Crate', metadata: { name: 'c' }, spec }]);

  expect(StackPreview.of(stack).objects[0].spec).toEqual({
    image: 'box:${var.tag}',
    replicas: '${var.count}',
    args: '${var.args}',
    whole: '${var.text}',
  });
});

test('gates are plain data', () => {
  const { stack, namespace } = newStack();
  const gates = [
    Gate.service({ name: 'web', port: 80, path: '/health' }),
    Gate.nodeRoles(['worker'], { optional: true }),
  ];
  new HealthGate(stack, 'up', { namespace, gates });

  expect(StackPreview.of(stack).step('up').gates).toMatchObject([
    { rule: 'service', name: 'web', namespace: 'tools', url: expect.stringMatching(/\/health$/) },
    { optional: true },
  ]);
});

test('the order follows props, dependsOn, tokens and ordinary resources', () => {
  const { stack, namespace } = newStack();
  const last = tool(namespace, 'last', [configMap('last')]);
  const apps = new NamespaceSetup(stack, 'apps', { cluster: namespace.cluster, name: 'apps' });
  const database = new ToolDeployment(new Construct(stack, 'data'), 'database', {
    namespace: apps,
    source: Source.objects([configMap('database')]),
  });
  const between = new NullResource(stack, 'between', { dependsOn: [database] });
  last.node.addDependency(
    tool(namespace, 'web', [configMap('web', { id: new TerraformLocal(stack, 'id', between.id).asString })]),
  );
  tool(namespace, 'apart', [configMap('apart')]);

  const preview = StackPreview.of(stack);

  expect(preview.order).toEqual(['apps', 'data/database', 'web', 'last', 'apart']);
  expect(preview.step('last').after).toEqual(['apps', 'data/database', 'web']);
  expect(preview.step('apart').after).toEqual([]);
});

test('a wrong question is answered with what there is', () => {
  const { stack, namespace } = newStack();
  tool(namespace, 'web', [
    configMap('settings'),
    { ...configMap('settings'), metadata: { name: 'settings', namespace: 'other' } },
  ]);
  const preview = StackPreview.of(stack);

  expect(() => preview.step('wbe')).toThrow('no step has the path "wbe"; the stack has: web');
  expect(() => preview.findObject('ConfigMap', 'setings')).toThrow(
    'of that kind the stack has: tools/settings, other/settings',
  );
  expect(() => preview.findObject('ConfigMap', 'settings')).toThrow('several objects');
  expect(preview.findObject('ConfigMap', 'settings', 'other').metadata.namespace).toBe('other');
});

test('a cycle is named', () => {
  const { stack, namespace } = newStack();
  const one = tool(namespace, 'one', [configMap('one')]);
  one.node.addDependency(tool(namespace, 'two', [configMap('two')], { dependsOn: [one] }));

  expect(() => StackPreview.of(stack)).toThrow('"one" depends on itself');
});

test('a preview leaves the stack as it was', () => {
  const synth = (preview: boolean, empty: boolean) => {
    const stack = new TerraformStack(Testing.app(), 'test');
    if (!empty)
      tool(placeIn(stack, 'tools'), 'web', [configMap('a', { a: new TerraformVariable(stack, 'a', {}).stringValue })]);
    if (preview) expect(StackPreview.of(stack).steps).toHaveLength(empty ? 0 : 1);
    return Testing.synth(stack);
  };
  for (const empty of [true, false]) expect(synth(true, empty)).toBe(synth(false, empty));
});
