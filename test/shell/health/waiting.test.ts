import { applied, AWKS, describeEach, Judge, JudgeOptions } from '../../support';

const resource = (apiVersion: string, kind: string, status?: object, created = 0) => ({
  apiVersion,
  kind,
  metadata: { name: 'crate', namespace: 'orchard', uid: 'u1', generation: 1, creationTimestamp: Judge.time(created) },
  status,
});
const crate = (status?: object, created?: number) => resource('fruit.example/v1', 'Crate', status, created);
const issuer = (status?: object) => resource('cert-manager.io/v1', 'Issuer', status);
const ready = (status: string) => ({ conditions: [{ type: 'Ready', status, message: 'no lid' }] });

describeEach(AWKS, ({ command }) => {
  function judge(object: object, kind: string, options: JudgeOptions = {}, gates: object[] = []) {
    const task = (name: string) => ({ out: name === 'kind' ? kind : '' });
    return new Judge([applied(object), ...gates], { awk: command, task, ...options });
  }

  test('a kind with a rule waits for its first status, however late, and says that none has come', () => {
    const it = judge(issuer(), 'status\n');
    expect([0, 100].map((second) => it.at(second, [issuer()]).outcome)).toEqual(['waiting', 'waiting']);
    expect(it.at(300, [issuer()]).finding).toMatch(/no controller has seen it.*\nhelp\tcheck that the operator/);
    expect(it.at(301, [issuer(ready('True'))]).outcome).toBe('ready');
  });

  test('a kind with no rule waits briefly if it has a status subresource, and only then', () => {
    const outcomes = (it: Judge, ...states: [number, object][]) => states.map(([at, now]) => it.at(at, [now]).outcome);
    expect(outcomes(judge(crate(), 'status\n'), [0, crate()], [19, crate()], [20, crate()])).toEqual([
      'waiting',
      'waiting',
      'ready',
    ]);
    const bad = crate({ phase: 'Failed' });
    expect(outcomes(judge(crate(), 'status\n', { grace: 5 }), [0, crate()], [10, bad], [16, bad])).toEqual([
      'waiting',
      'waiting',
      'failed',
    ]);
    expect(judge(crate(), 'none\n').at(0, [crate()])).toMatchObject({
      outcome: 'ready',
      printed: '  Crate crate: applied, not checked\n',
    });
    expect(judge(crate(), 'status\n').at(0, [crate(undefined, -3600)]).outcome).toBe('ready');
    expect(outcomes(judge(crate(), 'status\n', { timeout: 10 }), [0, crate()], [7, crate()])).toEqual([
      'waiting',
      'ready',
    ]);
  });

  test("the CRD's printer columns are the last resort", () => {
    const columns = 'status\nAge\t.metadata.creationTimestamp\nStatus\t.status.lid\n';
    const at = (lid: string) => judge(crate(), columns).at(0, [crate({ lid })]);
    expect(at('Error').finding).toContain('status.lid is "Error"');
    expect(at('Ready')).toMatchObject({ outcome: 'ready', printed: '' });
    const filter = 'status\nReady\t.status.conditions[?(@.type=="Sealed")].status\n';
    const sealed = crate({ conditions: [{ type: 'Sealed', status: 'False' }] });
    expect(judge(crate(), filter).at(0, [sealed]).finding).toContain('Sealed is False');
  });

  test('requireHealthRules shows the rule to write, unless a gate says what healthy is', () => {
    const options = { plan: { 'cluster.requireHealthRules': 'true' } };
    const odd = crate({ lid: 'Quince', phase: 'Pending' });
    expect(judge(crate(), 'status\n', options).at(0, [crate({ lid: 'Quince' })])).toMatchObject({
      outcome: 'failed',
      finding: expect.stringContaining(
        "{ group: 'fruit.example', kind: 'Crate', healthy: [{ path: 'status.lid', oneOf",
      ),
    });
    const gate = {
      rule: 'field',
      type: 'Crate.fruit.example',
      namespace: 'orchard',
      name: 'crate',
      path: 'status.lid',
    };
    expect(judge(crate(), 'status\n', options, [gate]).at(0, [odd]).outcome).toBe('ready');
  });

  test('a file of rules that is missing fails the step', () => {
    const it = judge(crate(), 'none\n', { plan: { 'cluster.healthRules': 'gone.tsv' } });
    expect(it.at(0, [crate(ready('True'))]).finding).toContain('healthRules is missing');
  });
});
