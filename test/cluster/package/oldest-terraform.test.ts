import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { TerraformVariable } from 'cdktf';
import { Gate } from '../../../lib';
import { run } from '../../../lib/cli/commands';
import { clusterTest, configMap, createNamespace, kubectl, placeIn, Project, tool, toolset } from '../../support';

clusterTest(
  'the oldest Terraform carries tokens, hides what is sensitive, serves the command line and destroys',
  async () => {
    const name = await createNamespace('oldest');
    const engine = join(toolset('oldest-terraform'), 'terraform');
    const project = new Project({ engine });
    const vars = {
      plain: 'a "${b}"\n\\ é',
      port: 8080,
      password: 'hunter2-hunter2',
      kubeconfig: readFileSync(process.env.KUBECONFIG!, 'utf8'),
    };
    project.synth((stack) => {
      const variable = (id: string, sensitive = false) => new TerraformVariable(stack, id, { sensitive });
      const [plain, password] = [variable('plain').stringValue, variable('password', true).stringValue];
      const namespace = placeIn(stack, name, { kubeconfig: variable('kubeconfig', true).stringValue });
      const objects = [
        configMap('open', { plain, port: `:${variable('port').numberValue}` }),
        configMap('closed', { password }),
      ];
      const echo = Gate.command({
        script: 'echo "said $SAID"; false',
        environment: { SAID: password },
        optional: true,
        failOnExitCodes: [1],
      });
      tool(namespace, 'app', objects, { gates: [echo] });
    });
    const dataOf = async (object: string) =>
      JSON.parse(
        (await kubectl(['-n', name, 'get', 'configmap', object, '--ignore-not-found', '-o', 'jsonpath={.data}'])) ||
          'null',
      );

    const applied = await project.mustApply({ vars });
    expect(await dataOf('open')).toEqual({ plain: vars.plain, port: ':8080' });
    expect(await dataOf('closed')).toEqual({ password: vars.password });
    expect(applied.output).toContain('said (secret)');
    expect((await project.plan({ vars })).code).toBe(0);

    const edited = project.write(
      'edited.tfvars.json',
      JSON.stringify({ ...vars, port: 9090, password: 'another-password' }),
    );
    const diff = await run(['diff', project.stackDir, '--terraform', engine, '--var-file', edited]);
    expect(diff.stderr + diff.stdout).toMatch(/data\.port: ":8080" -> ":9090"\n.*\n +data\.password: \(hidden\)/);

    const destroyed = await project.mustDestroy({ vars, env: { KUBECONFIG: '/dev/null' } });
    expect(await dataOf('open')).toBeNull();
    for (const secret of [vars.password, JSON.parse(vars.kubeconfig).users[0].user.token ?? 'client-key-data']) {
      expect(applied.output + destroyed.output).not.toContain(secret);
    }
  },
);
