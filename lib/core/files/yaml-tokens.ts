import { Token } from 'cdktf';
import { fragmentsOf } from '../tokens';

/** Members that identify an object, and so are strings however they are written. */
const ALWAYS_STRINGS = ['apiVersion', 'kind', 'name', 'namespace'];
const UNQUOTED = '\0';

/** Swaps the tokens of YAML text for plain words while it is parsed: a token's own text holds brackets and braces. */
export class TokenMask {
  public readonly text: string;
  private readonly tokens: (string | number)[] = [];
  private readonly word: RegExp;
  private readonly wholeWord: RegExp;

  public constructor(text: string) {
    let stem = 'tftoken';
    while (text.includes(stem)) stem += `${stem.length}x`;
    this.word = new RegExp(`${stem}(\\d+)_${UNQUOTED}?`, 'g');
    this.wholeWord = new RegExp(`^${stem}(\\d+)_(${UNQUOTED}?)$`);
    this.text = fragmentsOf(text)
      .map((it) => ('token' in it ? `${stem}${this.tokens.push(it.token) - 1}_` : it.literal))
      .join('');
  }

  /** Marks an unquoted scalar that is one token: it keeps the type that it has in Terraform. */
  public unquoted(scalar: string): string {
    return this.tokens.length > 0 && this.wholeWord.test(scalar) ? `${scalar}${UNQUOTED}` : scalar;
  }

  /** A parsed value with its tokens put back. */
  public restore(value: unknown, key = ''): unknown {
    if (this.tokens.length === 0 || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.restore(item));
    if (typeof value === 'object') {
      return Object.fromEntries(
        Object.entries(value).map(([name, item]) => [this.restoreText(name), this.restore(item, name)]),
      );
    }
    if (typeof value !== 'string') return value;
    const [, index, unquoted] = this.wholeWord.exec(value) ?? [];
    if (!unquoted || ALWAYS_STRINGS.includes(key)) return this.restoreText(value);
    const token = this.tokens[Number(index)];
    return typeof token === 'number' ? token : Token.asAny(token);
  }

  private restoreText(text: string): string {
    return text.replace(this.word, (_, index) => String(this.tokens[index]));
  }
}
