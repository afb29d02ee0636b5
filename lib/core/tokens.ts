import { Fn, Token, Tokenization } from 'cdktf';

const TOKEN_IN_TEXT = /(\$\{TfToken\[[^\]]+\]\}|-\d\.\d{1,17}e\+\d{3})/;
const PLAIN_TEXT = /^[\w .,:/@~=+-]*$/;

/** A piece of a string: literal text, or a string or number token. */
export type Fragment = { readonly literal: string } | { readonly token: string | number };

/** Splits text at its tokens. cdktf resolves a number token inside a string too, though `isUnresolved` misses it. */
export function fragmentsOf(text: string): Fragment[] {
  const fragments: Fragment[] = [];
  let literal = '';
  text.split(TOKEN_IN_TEXT).forEach((piece, index) => {
    const token = piece.startsWith('-') ? Number(piece) : piece;
    if (index % 2 === 0 || !Token.isUnresolved(token)) {
      literal += piece;
      return;
    }
    if (literal) fragments.push({ literal });
    fragments.push({ token });
    literal = '';
  });
  if (literal) fragments.push({ literal });
  return fragments;
}

/** Whether a string holds a token. */
export function hasToken(text: string): boolean {
  return TOKEN_IN_TEXT.test(text) && fragmentsOf(text).some((fragment) => 'token' in fragment);
}

/** Whether a number, list, map or object is a token as a whole, so that nothing inside it is known at synth. */
export function isOpaque(value: unknown): boolean {
  if (typeof value === 'number') return Token.isUnresolved(value);
  if (typeof value !== 'object' || value === null) return false;
  if (Tokenization.isResolvable(value)) return true;
  if (!Array.isArray(value)) return Object.keys(value)[0]?.startsWith('&{TfToken[') ?? false;
  if (value.length !== 1) return false;
  if (typeof value[0] === 'string') return value[0].startsWith('#{TfToken[');
  return typeof value[0] === 'number' && Tokenization.reverseNumberList(value) !== undefined;
}

/** Where a map is expected: `Fn.merge`, `Fn.yamldecode` and the like give theirs as a string token. */
export function asWhole(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const fragments = fragmentsOf(value);
  return fragments.length === 1 && 'token' in fragments[0] ? Token.asAny(value) : value;
}

/** Whether a value, or anything inside it, is known only to Terraform. */
export function containsToken(value: unknown): boolean {
  if (typeof value === 'string') return hasToken(value);
  if (isOpaque(value)) return true;
  return (
    typeof value === 'object' &&
    value !== null &&
    Object.entries(value).some(([key, item]) => hasToken(key) || containsToken(item))
  );
}

/** Whether text means the same as a Terraform template, in JSON and in HCL output. */
export function isPlainText(text: string): boolean {
  return PLAIN_TEXT.test(text);
}

/** A value that is safe to hand to `Fn.*` or to any resource: cdktf does not escape literals, so they go as base64. */
export function escapeForTerraform<T>(value: T): T {
  if (typeof value === 'string') {
    if (isPlainText(value) && !hasToken(value)) return value;
    const parts = fragmentsOf(value).map((fragment) =>
      'token' in fragment
        ? Fn.tostring(fragment.token)
        : Fn.base64decode(Buffer.from(fragment.literal).toString('base64')),
    );
    return (parts.length === 1 ? parts[0] : Fn.join('', parts)) as T;
  }
  if (typeof value !== 'object' || value === null || isOpaque(value)) return value;
  if (Array.isArray(value)) return value.map(escapeForTerraform) as T;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  if (entries.every(([key]) => isPlainText(key) && !hasToken(key))) {
    return Object.fromEntries(entries.map(([key, item]) => [key, escapeForTerraform(item)])) as T;
  }
  return Fn.zipmap(
    entries.map(([key]) => escapeForTerraform(key)),
    entries.map(([, item]) => escapeForTerraform(item)),
  );
}

/** Merges maps, the later over the earlier; in Terraform if one is a token. Undefined if nothing is left. */
export function mergeMaps<T>(...maps: (Record<string, T> | undefined)[]): Record<string, T> | undefined {
  const given = maps.filter((map) => map !== undefined && (isOpaque(map) || Object.keys(map).length > 0));
  if (given.length <= 1) return given[0];
  return given.some(isOpaque) ? Fn.merge(given.map(escapeForTerraform)) : Object.assign({}, ...given);
}

/** The JSON text of a value; a token if the value holds any. */
export function jsonText(value: unknown): string {
  return containsToken(value) ? Fn.jsonencode(escapeForTerraform(value)) : JSON.stringify(value);
}

/** The base64 of text; a token if the text holds any. */
export function base64Text(text: string): string {
  return hasToken(text) ? Fn.base64encode(escapeForTerraform(text)) : Buffer.from(text).toString('base64');
}
