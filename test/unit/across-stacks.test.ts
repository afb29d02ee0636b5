import { TerraformStack, Testing } from 'cdktf';
import { CertManager, HealthGate, Gate, SecretValue } from '../../lib';
import { configMap, placeIn, tool } from '../support/stacks';

function twoStacks() {
  const app = Testing.app();
  const [base, apps] = ['base', 'apps'].map((id) => new TerraformStack(app, id));
  return { base, apps, below: placeIn(base, 'tools'), above: placeIn(apps, 'tools') };
}

test('dependsOn a construct or a recipe of another stack orders the stacks', () => {
  const { base, apps, below, above } = twoStacks();
  const dependsOn = [tool(below, 'db', [configMap('db')]), new CertManager(base, 'certs', { namespace: below })];
  tool(above, 'web', [configMap('web')], { dependsOn });
  const text = Testing.synth(apps, true);
  expect(text).not.toMatch(/terraform_remote_state|\.(db|certs)_/);
  expect(apps.dependencies).toEqual([base]);
});

test('a SecretValue of another stack is refused as such', () => {
  const { base, below, above } = twoStacks();
  const { value } = new SecretValue(base, 'password', { namespace: below, name: 'db', key: 'password' });
  expect(() => tool(above, 'web', [configMap('web', { value })])).toThrow(
    /SecretValue "base\/password": value is used by "apps\/web", of another stack; make a SecretValue in that stack/,
  );
});

test('a recipe is depended on, and followed, as its last step is', () => {
  const { base, below } = twoStacks();
  const recipe = new CertManager(base, 'certs', { namespace: below });
  const gates = [Gate.exists({ kind: 'Secret', name: 'tls' })];
  const gate = new HealthGate(base, 'up', { namespace: below, gates, dependsOn: [recipe] });
  const { triggers, depends_on } = JSON.parse(Testing.synth(base, true)).resource.null_resource[
    gate.resource.friendlyUniqueId
  ];
  const address = `null_resource.${recipe.lastStep.resource.friendlyUniqueId}`;
  expect([triggers.after, depends_on]).toEqual([`\${${address}.id}`, expect.arrayContaining([address])]);
});
