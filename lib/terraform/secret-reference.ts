import { IResolvable, Token, Tokenization } from 'cdktf';

/** Where a SecretValue is read from. */
export interface SecretSource {
  readonly namespace: string;
  readonly name: string;
  readonly key: string;
  readonly base64: boolean;
}

/** A token that Terraform never sees: the encoder leaves a mark for it, which features/output/secrets.sh fills in at apply. */
export class SecretReference implements IResolvable {
  /** The reference that a token stands for, if it does. */
  public static of(token: unknown): SecretReference | undefined {
    const resolvable = typeof token === 'string' ? Tokenization.reverseString(token).firstToken : undefined;
    return resolvable instanceof SecretReference ? resolvable : undefined;
  }

  public readonly creationStack: string[] = [];

  public constructor(
    public readonly source: SecretSource,
    public readonly refuse: (problem: string, remedy: string) => never,
  ) {}

  public resolve(): never {
    return this.refuse(
      'is used where Terraform would have to know it',
      "use it only in a manifest, a patch, a Helm value, a gate or a script's secrets, with no Fn function around it and no destroyScript",
    );
  }

  public toString(): string {
    return Token.asString(this);
  }
}
