import type * as unbash from 'unbash' with { 'resolution-mode': 'import' };
import { requireEsModule } from '../es-module';

export type SyntaxNode = unbash.SyntaxNode;
export type Command = unbash.Command;

let loaded: typeof unbash | undefined;

/** The shell parser, loaded on first use. */
export function shellParser(): typeof unbash {
  return (loaded ??= requireEsModule<typeof unbash>('unbash', 'checking a script'));
}
