import { join } from 'node:path';
import { Fn, LocalBackend, TerraformLocal, TerraformStack, TerraformVariable, Token } from 'cdktf';
import { Source, ToolDeployment } from '../../../lib';
import {
  api,
  clusterTest,
  configMap,
  crd,
  createNamespace,
  deployment,
  ENGINES,
  placeIn,
  Project,
  tool,
} from '../../support';
import { awkwardTexts } from '../../support/awkward';

const QUOTED = 'it\'s "ripe"\n${not} a: template\\';
const isSendable = (character: string) => !/[\x7f-\x9f\ufffe\uffff]/.test(character);

describe.each(
  ENGINES.flatMap((engine) => [
    [engine, 'JSON'],
    [engine, 'HCL'],
  ]),
)('%s with %s output', (engine, format) => {
  clusterTest('random text and tokens of every type reach the cluster exactly', async () => {
    const name = await createNamespace('exact');
    const seed = engine.length * 10 + format.length;
    const literals = awkwardTexts(seed, 300, isSendable);
    // Terraform itself normalises the value of a variable.
    const texts = awkwardTexts(seed + 100, 60, isSendable).map((text) => text.normalize('NFC'));
    const mixed = (value: (index: number) => string) =>
      literals.map((literal, n) => `${literal}${value(n % texts.length)}${literals.at(-n)}`);
    const vars = {
      texts,
      quoted: QUOTED,
      label: 'late',
      size: 0,
      ratio: -1.5,
      flag: true,
      list: ['a"', '${b}'],
      numbers: [1, 2],
      map: { 'k.1': QUOTED },
      whole: configMap('whole', { a: QUOTED }),
      meta: { name: 'meta', labels: { a: 'b' } },
    };
    const project = new Project({ engine });
    project[format === 'HCL' ? 'synthHcl' : 'synth']((stack) => {
      const v = Object.fromEntries(Object.keys(vars).map((id) => [id, new TerraformVariable(stack, id, {})]));
      const producer = new TerraformStack(stack.node.root, 'producer');
      new LocalBackend(producer, { path: join(project.dir, 'producer.tfstate') });
      const far = new TerraformLocal(producer, 'far', Fn.base64decode(Buffer.from(QUOTED).toString('base64'))).asString;
      const tokens = texts.map((_, index) => Token.asString(Fn.element(v.texts.value, index)));
      const namespace = placeIn(stack, name);
      const spec = {
        literals,
        tokens,
        mixed: mixed((index) => tokens[index]),
        keys: Object.fromEntries(literals.map((literal) => [`k${literal}`, 1])),
        size: v.size.numberValue,
        ratio: v.ratio.numberValue,
        flag: v.flag.booleanValue,
        list: v.list.listValue,
        numbers: Token.asNumberList(v.numbers.value),
        map: Token.asStringMap(v.map.value),
        inText: `$${v.size.numberValue} $\{A:-${v.flag.stringValue}}`,
        numberAsText: v.size.stringValue,
        [`key ${v.quoted.stringValue}`]: 1,
        far: `%{${far}}`,
      };
      const crate = (id: string) => ({ apiVersion: `${name}.test/v1`, kind: 'Crate', metadata: { name: id } });
      const objects = tool(namespace, 'objects', [
        crd(`${name}.test`, 'Crate'),
        { ...crate('objects'), spec },
        Fn.merge([v.whole.value]),
        { ...configMap(''), metadata: v.meta.value },
        deployment(`web-${v.label.stringValue}`, { replicas: v.size.numberValue }),
      ]);
      const text =
        `apiVersion: ${name}.test/v1\nkind: Crate\nmetadata: {name: ${v.label.stringValue}}\nspec:\n  size: ${v.size.numberValue}\n` +
        `  flag: ${v.flag.value}\n  quoted: "${v.size.numberValue}"\n  list: ${v.list.value}\n  flow: [${v.quoted.stringValue}, $${v.label.stringValue}]\n` +
        `  ${v.label.stringValue}: |\n    $\{A:-${v.quoted.stringValue}} %{b}\n`;
      new ToolDeployment(stack, 'text', { namespace, source: Source.yaml(text), dependsOn: [objects] });
    });
    for (const command of [['init'], ['apply', '-auto-approve']])
      expect(await project.runIn('producer', command)).toMatchObject({ code: 0 });
    await project.mustApply({ vars });

    const read = async (id: string) => (await api.get(`/apis/${name}.test/v1/namespaces/${name}/crates/${id}`)).spec;
    expect(await read('objects')).toEqual({
      literals,
      tokens: texts,
      mixed: mixed((index) => texts[index]),
      keys: Object.fromEntries(literals.map((literal) => [`k${literal}`, 1])),
      size: 0,
      ratio: -1.5,
      flag: true,
      list: vars.list,
      numbers: [1, 2],
      map: vars.map,
      inText: '$0 ${A:-true}',
      numberAsText: '0',
      [`key ${QUOTED}`]: 1,
      far: `%{${QUOTED}}`,
    });
    expect(await read('late')).toEqual({
      size: 0,
      flag: true,
      quoted: '0',
      list: vars.list,
      flow: [QUOTED, '$late'],
      late: `$\{A:-${QUOTED}} %{b}\n`,
    });
    expect((await api.get(`/api/v1/namespaces/${name}/configmaps/whole`)).data).toEqual({ a: QUOTED });
    expect((await api.get(`/api/v1/namespaces/${name}/configmaps/meta`)).metadata.labels).toEqual({ a: 'b' });
    expect((await api.get(`/apis/apps/v1/namespaces/${name}/deployments/web-late`)).spec.replicas).toBe(0);
    await api.delete(crd(`${name}.test`, 'Crate'));
  });
});
