import { createHash } from 'node:crypto';
import { SecretReference } from './secret-reference';
import { Values } from './values';
import { Document, Expression, KubeObject, Manifest, Secret } from '../contract/data';
import { identityOf, labelOf, secretValuesOf } from '../core/object';
import { fragmentsOf, hasToken, isOpaque } from '../core/tokens';

// eslint-disable-next-line no-control-regex -- JSON never holds a raw control character, so it can mark a token
export const PLACEHOLDER = /\x01([tsnv])(\d+)\x01/g;

// eslint-disable-next-line no-control-regex -- likewise for a SecretValue
export const SECRET_MARK = /\x02\d+\x02/g;

/** The first hex digits of a SHA-256. */
export function digestOf(content: string | Buffer, length = 16): string {
  return createHash('sha256').update(content).digest('hex').slice(0, length);
}

/** Content whose change reruns a step: a digest of its literal part, and the tokens that complete it. */
interface Trigger {
  readonly digest: string;
  readonly tokens: number[];
  readonly secret: boolean;
}

/**
 * Encodes a step's plan as the file that base/unpack.awk reads: lines of "DOCUMENT <tab> JSON", with placeholders for
 * tokens. Literal text never passes through Terraform, so nothing can parse or normalise it.
 */
export class EncodedPlan {
  /** The step's file. */
  public readonly text: string;
  /** A digest of the file. */
  public readonly digest: string;
  /** Whether the file needs token values. */
  public readonly hasTokens: boolean;
  /** The SecretValues that it uses. */
  public readonly references: SecretReference[] = [];
  private readonly lines: string[] = [];
  private readonly contents = new Map<string, Trigger>();
  private readonly settings: string[] = [];
  private documents = 0;
  private holdsSecret = false;

  public constructor(
    plan: object,
    private readonly values: Values,
  ) {
    this.write('plan', plan);
    this.writeReferences(plan);
    this.contents.set('actions and gates', triggerOf(this.settings.join('\n'), this.holdsSecret));
    this.text = `${this.lines.join('\n')}\n`;
    this.digest = digestOf(this.text, 12);
    this.hasTokens = this.text.includes('\x01');
  }

  /** One digest for each object, under a readable key, and one for the rest. */
  public triggers(): Record<string, string> {
    const render = ({ digest, tokens, secret }: Trigger): string => {
      const references = tokens.map((index) => this.values.reference(index));
      const whole = tokens.length > 0 ? `sha256(jsonencode(["${digest}", ${references.join(', ')}]))` : `"${digest}"`;
      if (secret) return `\${sensitive(${whole})}`;
      return tokens.length > 0 ? `\${${whole}}` : digest;
    };
    return Object.fromEntries([...this.contents].map(([key, trigger]) => [key, render(trigger)]));
  }

  private write(document: string, value: unknown): void {
    const json = this.encode(value);
    this.lines.push(`${document}\t${json}`);
    this.settings.push(json);
  }

  /** What only gates use is read after the actions, which may be what makes it. */
  private writeReferences(plan: { gates?: unknown }): void {
    if (this.references.length === 0) return;
    const early = plan.gates ? new EncodedPlan({ ...plan, gates: undefined }, this.values).references : this.references;
    for (const reference of this.references)
      this.write('references', { ...reference.source, when: early.includes(reference) ? 'before' : 'after' });
  }

  private writeManifest(name: string, objects: KubeObject[]): void {
    const encoded = objects.map((object) => this.encode(object));
    encoded.forEach((json) => this.lines.push(`${name}\t${json}`));
    objects.forEach((object) => this.lines.push(`${name}.keys\t${this.encode(identityOf(object))}`));
    objects.forEach((object, index) => {
      const secrets = secretValuesOf(object);
      if (secrets) this.lines.push(`secret-data\t${this.encode(secrets)}`);
      const label = labelOf(object).replace(/[^\w .:/@()-]/g, '_');
      // The mark in the state tells `diff` to hide the live object's values, also once the code has dropped the secret.
      const isSecret = secrets !== undefined || encoded[index].includes('\x02');
      let key = label;
      for (let n = 2; this.contents.has(key); n++) key = `${label} (${n})`;
      this.contents.set(key, triggerOf(encoded[index], isSecret));
    });
  }

  private placeholder(mode: 't' | 's' | 'n' | 'v', token: unknown): string {
    const reference = SecretReference.of(token);
    if (reference) {
      if (!this.references.includes(reference)) this.references.push(reference);
      const mark = `\x02${this.references.indexOf(reference)}\x02`;
      return mode === 's' ? `"${mark}"` : mark;
    }
    return `\x01${mode}${this.values.add(token)}\x01`;
  }

  private encode(value: unknown): string {
    if (typeof value === 'string') return this.encodeString(value, false);
    if (typeof value === 'bigint') return value.toString();
    if (isOpaque(value)) return this.placeholder(typeof value === 'number' ? 'n' : 'v', value);
    if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
    if (Array.isArray(value)) return `[${value.map((item) => this.encode(item)).join(',')}]`;
    if (value instanceof Expression) return this.placeholder('v', value);
    if (value instanceof Secret) {
      this.holdsSecret = true;
      this.write('secrets', value.value);
      return this.encode(value.value);
    }
    if (value instanceof Manifest || value instanceof Document) {
      const name = `document-${++this.documents}`;
      if (value instanceof Manifest) this.writeManifest(name, value.objects);
      else value.lines.forEach((line) => this.write(name, line));
      return `"${name}"`;
    }
    const members = Object.entries(value).filter(([, item]) => item !== undefined);
    members.sort(([one], [other]) => (hasToken(one) || hasToken(other) ? 0 : one < other ? -1 : 1));
    return `{${members.map(([key, item]) => `${this.encodeString(key, true)}:${this.encode(item)}`).join(',')}}`;
  }

  private encodeString(text: string, isKey: boolean): string {
    if (!hasToken(text)) return JSON.stringify(text);
    const fragments = fragmentsOf(text);
    if (fragments.length === 1 && 'token' in fragments[0] && !isKey) return this.placeholder('s', fragments[0].token);
    const pieces = fragments.map((it) =>
      'token' in it ? this.placeholder('t', it.token) : JSON.stringify(it.literal).slice(1, -1),
    );
    return `"${pieces.join('')}"`;
  }
}

/** A token's index depends on the objects before it, so it is left out of the digest. */
function triggerOf(json: string, secret: boolean): Trigger {
  const tokens = [...json.matchAll(PLACEHOLDER)].map((match) => Number(match[2]));
  return { digest: digestOf(json.replace(PLACEHOLDER, '\x01$1')), tokens, secret };
}
