/** Holds the types of lib/contract and the runtime's reads of its plan to each other. */
import { compare } from './contract/compare';
import { Contract, readContract } from './contract/keys';
import { readSources } from './contract/reads';
import { RUNTIME_SOURCE } from '../../lib/step/runtime';

/** The keys that no code is seen to read, by the reason why they stay. */
const UNREAD = {
  'The runtime computes its name': [
    'plan: cluster.kubeconfigVariable',
    'plan: secrets.hosts.*.*',
    'action helm: values',
    'action by_platform: openshift',
    'action by_platform: kubernetes',
    ...['failOn', 'suspectOn'].flatMap((list) =>
      ['type', 'status', 'reason'].map((member) => `rule condition: ${list}.*.${member}`),
    ),
  ],
  'Sending it has its values redacted': [
    'action helm: patches.*.secrets',
    'action helm: redacted',
    'action route: secrets',
    'action ingress: secrets',
    'action patch: secrets',
    'rule http: secrets',
  ],
  'It is there for a trigger': ['plan: steps', 'action subscribe: declares'],
  "It has no use, but without it users' steps would run again": [
    'action kustomize: images.*.newTag',
    'action kustomize: images.*.digest',
    'action restart: watched.*.namespace',
    'action read_value: object.type',
    'rule rollout: resource',
    'rule exists: resource',
  ],
};

const contract = readContract();
const sources = readSources(RUNTIME_SOURCE);
const { faults, unread } = compare(contract, sources);

test('the runtime has every action and rule of the contract, and reads nothing else', () => {
  expect(faults).toEqual([]);
});

test('every key is read, or is listed with its reason', () => {
  expect(unread.sort()).toEqual(Object.values(UNREAD).flat().sort());
});

describe('a change to one side alone is found out', () => {
  const replaced = (text: string, by: string) => {
    expect(Object.values(sources).join()).toContain(text);
    const entries = Object.entries(sources).map(([file, source]) => [file, source.replaceAll(text, () => by)]);
    return compare(contract, Object.fromEntries(entries));
  };

  test.each([
    ['new.sh', 'f() {\n  leaf \\\n    cluster.colour\n}', 'reads cluster.colour of its plan'],
    ['new.sh', 'f() { cat "$PLAN/$f_at.colour"; }', 'reads colour of its place'],
    ['new.sh', 'f() { if flag actions.0.colour; then :; fi; }', 'reads colour of its action'],
    ['new.awk', 'END { print plan(at ".headers." i \\\n  ".colour") }', 'reads headers.*.colour of its place'],
    ['new.awk', 'END { print field_or(TARGET,\n  "colour", "red") }', 'reads colour of its target'],
    ['new.sh', 'f() { add_target gone colour "$(hue "$1")"; }', 'makes a target gone with colour'],
    ['new.awk', 'END { print pair("rule", "gone") pair("colour", $1) }', 'makes a target gone with colour'],
    ['new.sh', 'action_paint() { :; }', 'the contract has no action paint'],
    ['new.awk', 'END { while (next_target("painted")) ready("") }', 'the contract has no rule painted'],
  ])('%s with %j', (file, text, fault) => {
    expect(compare(contract, { ...sources, [file]: text }).faults).toEqual([expect.stringContaining(fault)]);
  });

  test("a read of another action's key, or another rule's", () => {
    expect(replaced('"$1.links"', '"$1.sources"').faults).toEqual([expect.stringContaining('sources of action link')]);
    expect(replaced('TARGET, "strict"', 'TARGET, "atMost"').faults).toEqual([expect.stringContaining('atMost')]);
  });

  test('a read that is dropped', () => {
    expect(replaced('flag "$1.recoverPending"', 'false').unread).toContain('action helm: recoverPending');
  });

  const more = (part: 'actions' | 'sent' | 'made', name: string, key: string): Contract => ({
    ...contract,
    [part]: { ...contract[part], [name]: [...(contract[part][name] ?? []), key] },
  });

  test('a key that only another action or rule reads', () => {
    expect(compare(more('actions', 'link', 'url'), sources).unread).toContain('action link: url');
    expect(compare(more('sent', 'tcp', 'atMost'), sources).unread).toContain('rule tcp: atMost');
  });

  test.each([
    [more('actions', 'paint', 'type'), 'the runtime has no action_paint'],
    [more('sent', 'painted', 'rule'), 'the runtime has no next_target("painted")'],
    [more('made', 'tcp', 'rule'), 'the runtime makes no target tcp'],
  ])('an action or a rule that is only in the contract (%#)', (changed, fault) => {
    expect(compare(changed, sources).faults).toEqual([fault]);
  });
});
