import { readFileSync } from 'node:fs';
import { TerraformVariable } from 'cdktf';
import fc from 'fast-check';
import { Gate } from '../../lib';
import {
  api,
  clusterTest,
  configMap,
  createNamespace,
  eventually,
  placeIn,
  Project,
  records,
  serviceAccount,
  tool,
} from '../support';

const EDITS = ['change', 'rename', 'move', 'drop', 'drop construct', 'add', 'fail', 'interrupt', 'rotate'] as const;
const SEEDS = process.env.KUBE_INSTALL_SEEDS?.split(',').map(Number) ?? [1, 2];
const ROUNDS = 6;

/** Each round makes a few edits at once. Every kind of edit comes at least once, in a random order. */
const history = fc.tuple(
  fc.shuffledSubarray([...EDITS], { minLength: EDITS.length }),
  fc.array(fc.constantFrom(...EDITS), { minLength: 9, maxLength: 9 }),
  fc.infiniteStream(fc.nat()),
);

for (const seed of SEEDS) {
  clusterTest(
    `no declared or foreign object changes its UID, and every dropped one goes (seed ${seed})`,
    async () => {
      const [[each, more, numbers]] = fc.sample(history, { seed, numRuns: 1, unbiased: true });
      const edits = each.flatMap((edit, index) => [edit, more[index]]);
      const below = (limit: number): number => numbers.next().value % limit;
      const pick = <T>(items: T[]): T => items[below(items.length)];

      const name = await createNamespace('edits');
      const rules = [{ apiGroups: [''], resources: ['configmaps'], verbs: ['*'] }];
      const credentials = async () => {
        const account = await serviceAccount({ namespace: name, rules });
        return { account: account.name, vars: { kubeconfig: readFileSync(account.kubeconfig, 'utf8') } };
      };
      const live = async () => {
        const all = await api.list(`/api/v1/namespaces/${name}/configmaps`);
        return new Map(
          all.filter((it) => /^(object|foreign)-/.test(it.metadata.name)).map((it) => [it.metadata.name, it]),
        );
      };
      for (const id of ['foreign-adopted', 'foreign-apart'])
        await api.create({ ...configMap(id, {}), metadata: { name: id, namespace: name } });

      let serial = 0;
      const declared = new Map([
        ['object-a', 'one'],
        ['object-b', 'one'],
        ['object-c', 'two'],
        ['foreign-adopted', 'two'],
        ['object-d', 'three'],
      ]);
      const values = new Map<string, string>();
      const constructs = () => [...new Set(declared.values())];
      const uids = new Map<string, string>();
      const project = new Project();
      const log: string[] = [];
      let user = await credentials();

      for (let round = 0; round <= ROUNDS + 1; round++) {
        let failing: string | undefined;
        let interrupted = false;
        for (const edit of round === 0 ? [] : edits.splice(0, 3)) {
          const [object, construct] = [pick([...declared.keys()]), pick(constructs())];
          const members = [...declared].filter(([, holder]) => holder === construct).map(([id]) => id);
          log.push(`${round}: ${edit} (${object}, ${construct})`);
          if (edit === 'change') values.set(object, `${++serial}`);
          if (edit === 'rename') members.forEach((id) => declared.set(id, `${construct}x`));
          if (edit === 'move') declared.set(object, below(2) ? construct : `new${++serial}`);
          if (edit === 'drop' && declared.size > 2) declared.delete(object);
          if (edit === 'drop construct' && declared.size - members.length > 1)
            members.forEach((id) => declared.delete(id));
          if (edit === 'add')
            ['object-a', `object-${++serial}`].forEach((id) => declared.has(id) || declared.set(id, construct));
          if (edit === 'fail') failing = construct;
          if (edit === 'interrupt') interrupted = true;
          if (edit === 'rotate') {
            await api.delete(`/api/v1/namespaces/${name}/serviceaccounts/${user.account}`);
            user = await credentials();
          }
        }
        if (interrupted) values.set(pick([...declared.keys()]), `${++serial}`);
        project.synth((stack) => {
          const namespace = placeIn(stack, name, {
            kubeconfig: new TerraformVariable(stack, 'kubeconfig', { sensitive: true }).stringValue,
          });
          for (const id of constructs()) {
            const objects = [...declared]
              .filter(([, holder]) => holder === id)
              .map(([it]) => configMap(it, { value: values.get(it) ?? '' }));
            tool(namespace, id, objects, {
              gates: id === failing ? [Gate.command({ script: `exit 3 # ${round}`, failOnExitCodes: [3] })] : [],
            });
          }
        });
        const run = project.start('apply', { vars: user.vars });
        if (interrupted) {
          await run.waitFor(/applying ConfigMap/);
          await new Promise((resolve) => setTimeout(resolve, below(700)));
          run.signal('SIGINT');
        }
        const { code, output } = await run.done;
        await eventually(() => project.leftovers().length === 0);
        if (!interrupted)
          expect({ log, output, code }).toMatchObject({ code: constructs().includes(failing!) ? 1 : 0 });

        const now = await live();
        for (const id of [...uids.keys()])
          if (!declared.has(id) && !id.startsWith('foreign') && !now.has(id)) uids.delete(id);
        expect({ log, uids: [...uids.keys()].map((id) => now.get(id)?.metadata.uid) }).toEqual({
          log,
          uids: [...uids.values()],
        });
        now.forEach((object, id) => uids.set(id, object.metadata.uid));
        if (code !== 0) continue;
        expect({ log, names: [...now.keys()].sort() }).toEqual({
          log,
          names: [...new Set([...declared.keys(), 'foreign-adopted', 'foreign-apart'])].sort(),
        });
        for (const id of declared.keys()) expect(now.get(id)!.data.value).toBe(values.get(id) ?? '');
      }

      await project.mustDestroy({ vars: user.vars });
      const left = [...(await live())].map(([id, it]) => [id, it.metadata.uid]);
      expect({ log, left, records: await records(name) }).toEqual({
        log,
        left: ['foreign-adopted', 'foreign-apart'].map((id) => [id, uids.get(id)]),
        records: [],
      });
    },
    420_000,
  );
}
