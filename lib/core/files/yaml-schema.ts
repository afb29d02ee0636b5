import { FAILSAFE_SCHEMA, Schema, Type } from 'js-yaml';

/** Starts the key that stands for a "<<". kubectl merges where the key stands, so the parser's own merging is not used. */
export const MERGE_KEY = '\0<<';

const TRUE = /^(y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NULL = /^(~|null|Null|NULL|)$/;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const INTEGER = /^([-+]?)(0x[0-9a-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const LONGEST_NUMBER = 400;

/** What kubectl makes of an unquoted scalar: YAML 1.1 without its timestamps and base 60, and with Go's numbers. */
function plainValue(text: string): unknown {
  if (TRUE.test(text)) return true;
  if (FALSE.test(text)) return false;
  if (NULL.test(text)) return null;
  if (NOT_FINITE.test(text)) return Number.NaN;
  if (!/^[-+.\d]/.test(text) || text.length > LONGEST_NUMBER) return text;
  const digits = text.replace(text.startsWith('.') ? /(?<=\d)_(?=\d)/g : /_/g, '');
  return integerOf(digits) ?? (FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text);
}

/** Exact within 64 bits with a sign, as in the API server. */
function integerOf(text: string): number | bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text) ?? [];
  if (digits === undefined) return undefined;
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
  if (BigInt.asIntN(64, value) === value) return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  return BigInt.asUintN(64, value) === value ? Number(value) : undefined;
}

function tagged(name: string, fits: (value: unknown) => boolean, construct = plainValue): Type {
  return new Type(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (text) => fits(plainValue(text ?? '')),
    construct: (text) => construct(text ?? ''),
  });
}

const isNumber = (value: unknown): boolean => typeof value === 'number' || typeof value === 'bigint';
const TAGGED = [
  tagged('null', (value) => value === null),
  tagged('bool', (value) => typeof value === 'boolean'),
  tagged('int', isNumber),
  tagged('float', isNumber),
  tagged(
    'binary',
    () => true,
    (text) => Buffer.from(text, 'base64').toString(),
  ),
];

/** kubectl's schema. `unquoted` gets each unquoted scalar that is a string. */
export function kubectlSchema(unquoted: (text: string) => string): Schema {
  let merges = 0;
  const construct = (text: string | null): unknown => {
    const value = plainValue(text ?? '');
    return value === '<<' ? `${MERGE_KEY}${merges++}` : typeof value === 'string' ? unquoted(value) : value;
  };
  return FAILSAFE_SCHEMA.extend({
    implicit: [new Type('tag:cdktf-kube-install:plain', { kind: 'scalar', construct })],
    explicit: TAGGED,
  });
}
