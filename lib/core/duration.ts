import { Op, Token } from 'cdktf';

/** A length of time, for deadlines and grace periods. The amount may be a Terraform token. */
export class Duration {
  /** So many seconds. */
  public static seconds(amount: number): Duration {
    return new Duration(amount, 1);
  }

  /** So many minutes. */
  public static minutes(amount: number): Duration {
    return new Duration(amount, 60);
  }

  /** So many hours. */
  public static hours(amount: number): Duration {
    return new Duration(amount, 3600);
  }

  private constructor(
    private readonly amount: number,
    private readonly unit: number,
  ) {}

  /** The length in seconds: a token if the amount is one. */
  public toSeconds(): number {
    if (!Token.isUnresolved(this.amount)) return this.amount * this.unit;
    return Token.asNumber(Op.mul(this.amount, this.unit));
  }
}
