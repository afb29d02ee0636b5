import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformStack, TerraformVariable } from 'cdktf';
import { Gate, HealthGate, Host, HostKey, HostProps, HostScript, HostScriptProps, StartupScript } from '../../../lib';
import { seconds, startupText, synthesized, tempFolder } from '../../support';

const KEY = '-----BEGIN OPENSSH PRIVATE KEY-----\nmarker\n-----END OPENSSH PRIVATE KEY-----\n';
const host = (stack: TerraformStack, props: Partial<HostProps> = {}, id = 'box') =>
  new Host(stack, id, { address: '192.0.2.1', ...props });

function file(content: string | Buffer): string {
  const path = join(tempFolder(), 'install.sh');
  writeFileSync(path, content);
  return path;
}

describe('Host refuses', () => {
  test.each<[Partial<HostProps>, string]>([
    [{ address: 'admin@192.0.2.1' }, 'address is "admin@192.0.2.1"'],
    [{ address: 'box:2222' }, 'address is "box:2222"'],
    [{ address: '-oProxyCommand' }, 'address is'],
    [{ user: 'a b' }, 'user is "a b"'],
    [{ port: 70000 }, 'port is 70000'],
    [{ privateKey: '~/.ssh/id' }, 'privateKey is not the text of a private key; give a file as privateKeyPath'],
    [{ privateKeyPath: KEY }, 'privateKeyPath is the text of a key; give it as privateKey'],
    [{ privateKey: KEY, privateKeyVariable: 'KEY' }, 'privateKey and privateKeyVariable exclude each other'],
    [{ hostKey: HostKey.pinned('SHA256:abc') }, 'hostKey pins something that is not a public key'],
    [{ hostKey: HostKey.pinned() }, 'hostKey pins something'],
    [{ bastion: '192.0.2.2' as any }, 'bastion is not a Host'],
    [{ sshOptions: { batchmode: 'no' } }, 'sshOptions sets batchmode'],
    [{ sshOptions: { Ciphers: 'a\nHost *' } }, 'sshOptions has a bad entry "Ciphers"'],
    [{ reconnectTimeout: seconds(2) }, 'reconnectTimeout is under 5 seconds'],
  ])('%j', (props, message) => {
    const make = () => synthesized((stack) => host(stack, props));
    expect(make).toThrow(`Host "test/box": ${message}`);
    expect(make).not.toThrow('marker');
  });
});

describe('HostScript refuses', () => {
  test.each<[HostScriptProps, string]>([
    [{}, 'script or scriptFile is missing'],
    [{ script: ' \n' }, 'script is blank'],
    [{ scriptFile: 'absent.sh' }, 'scriptFile cannot be read (ENOENT'],
    [{ script: 'true', sudo: true }, 'sudo is set, but there is no host'],
    [{ script: 'true', retries: -1 }, 'retries is -1'],
    [{ script: 'true', environment: { A: '1' }, secrets: { A: '2' } }, 'secrets and environment both set A'],
    [{ script: 'true', destroyScript: 'source x' }, 'destroyScript would not run as written'],
    [
      { script: 'true', destroyScript: `#${'x'.repeat(70_000)}` },
      'destroyScript and environment come to more than 64 KB',
    ],
    [{ script: 'true', uploads: [{ destination: 'a/', content: '' }] }, 'uploads[0].destination names a folder'],
    [{ script: 'true', uploads: [{ destination: 'a', content: '', mode: 0o644 as any }] }, 'uploads[0].mode is 420'],
    [{ script: 'true', uploads: [{ destination: 'a', source: 'absent' }] }, 'uploads[0].source cannot be read'],
    [{ script: 'true', gates: [Gate.command({ script: '[[ -e x ]]' })] }, 'gates[0].script would not run as written'],
  ])('%#', (props, message) => {
    expect(() => synthesized((stack) => new HostScript(stack, 'phase', props))).toThrow(
      `HostScript "test/phase": ${message}`,
    );
  });

  test('shell that is not POSIX, with the file, each line and its remedy', () => {
    const scriptFile = file('#!/bin/sh\r\nif [[ -n $A ]]; then\r\n  source ./env\r\nfi\r\n');
    expect(() => synthesized((stack) => new HostScript(stack, 'phase', { scriptFile }))).toThrow(
      [
        'scriptFile would not run as written; mend these lines, or start it with #!/usr/bin/env bash if the machine has bash:',
        `  ${scriptFile}:2: \`[[ ... ]]\` is not POSIX sh; use \`[ ... ]\` with quoted operands, or \`case\` to match a pattern`,
        `  ${scriptFile}:3: \`source\` is not POSIX sh; write \`. ./file\``,
      ].join('\n'),
    );
  });

  test('what is wrong around a token, and not the token', () => {
    const make = (tail: string) => () =>
      synthesized((stack) => {
        const { stringValue, numberValue } = new TerraformVariable(stack, 'v', {});
        new HostScript(stack, 'phase', { script: `echo "${stringValue}" $((${numberValue} + 1))\n${tail}` });
      });
    expect(make('true')).not.toThrow();
    expect(make('ls &>x')).toThrow('line 2: `&>`');
  });
});

describe('what runs a script again', () => {
  const triggers = (script: Partial<HostScriptProps>, own: Partial<HostProps> = {}, id?: string) => {
    const config = synthesized(
      (stack) => new HostScript(stack, 'phase', { script: 'true', host: host(stack, own, id), ...script }),
    );
    return Object.entries<any>(config.resource.null_resource).find(([name]) => name.startsWith('phase'))![1].triggers;
  };

  test('a change to what it does, or to the machine', () => {
    const variants = [
      triggers({}),
      triggers({ script: 'false' }),
      triggers({ environment: { A: '1' } }),
      triggers({ secrets: { B: '1' } }),
      triggers({ sudo: true }),
      ...['1', '2'].map((text) => triggers({ uploads: [{ destination: 'a', source: file(text) }] })),
      triggers({}, { address: '192.0.2.2' }),
      triggers({}, { port: 2222 }),
      triggers({}, { identity: 'i-1' }),
    ];
    expect(new Set(variants.map((variant) => JSON.stringify(variant))).size).toBe(variants.length);
  });

  test('no change to line ends, patience, names or the way in', () => {
    const patient = { script: '\uFEFFtrue\r\n', timeout: seconds(9), retries: 3, quiet: true };
    expect(
      triggers(patient, { privateKey: KEY, hostKey: HostKey.unchecked(), connectTimeout: seconds(3) }, 'renamed'),
    ).toEqual(triggers({}));
  });
});

test("a step comes after what its host's bastion depends on", () => {
  const config = synthesized((stack) => {
    const bastion = host(stack, { dependsOn: [new HostScript(stack, 'firewall', { script: 'true' })] }, 'bastion');
    new HealthGate(stack, 'up', { gates: [Gate.cloudInit({ host: host(stack, { bastion }) })] });
  });
  const [, gate] = Object.entries<any>(config.resource.null_resource).find(([name]) => name.startsWith('up'))!;
  expect(gate.depends_on).toEqual([expect.stringMatching(/^null_resource\.firewall/)]);
});

describe('StartupScript', () => {
  const script = '#!/bin/sh\necho "${GREETING}, é"\n';
  const environment = { GREETING: "it's", A: '1' };

  // If this fails, the change would replace every user's machines. Keep the old text, and put the new one behind a prop.
  test('has the bytes that it has always had', () => {
    const text = startupText((stack) => new StartupScript(stack, 'startup', { script, environment }));
    expect(createHash('sha256').update(text).digest('hex')).toBe(
      'bf6fc26f3ff55efdbc70af2226337900e772e51f3cf25ce8f44db2e954dd3efe',
    );
  });

  test('does not depend on its name, the order of its variables, or how the file was saved', () => {
    const crlf = `\uFEFF${script.replaceAll('\n', '\r\n')}`;
    const sources = [
      { script },
      { script: script.trim() },
      { scriptFile: file(crlf) },
      { scriptFile: file(Buffer.from(crlf, 'utf16le')) },
    ];
    const texts = sources.map((source, i) =>
      startupText(
        (stack) =>
          new StartupScript(stack, `name${i}`, {
            ...source,
            environment: i ? { A: '1', GREETING: "it's" } : environment,
          }),
      ),
    );
    expect(new Set(texts).size).toBe(1);
  });

  test.each([
    [{ script: '#cloud-config\npackages: []' }, 'script is a cloud-config'],
    [{ script: 'true\nEND_OF_STARTUP_SCRIPT' }, 'script has the line END_OF_STARTUP_SCRIPT'],
    [{ script: 'a=(1)' }, 'line 1: an array is not POSIX sh'],
    [{ script: 'true', recordDirectory: 'records' }, 'recordDirectory is relative'],
  ])('refuses %j', (props, message) => {
    expect(() => synthesized((stack) => new StartupScript(stack, 'startup', props))).toThrow(message);
  });
});
