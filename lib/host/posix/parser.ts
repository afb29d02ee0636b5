import { Module } from 'node:module';
import type * as unbash from 'unbash' with { 'resolution-mode': 'import' };

export type SyntaxNode = unbash.SyntaxNode;
export type Command = unbash.Command;

let loaded: typeof unbash | undefined;

/**
 * The shell parser, loaded on first use. It is an ES module, which Node can `require` and Jest's stand-in for
 * `require` cannot. Going through a Module of our own lets users test their stacks with no Jest settings.
 */
export function shellParser(): typeof unbash {
  try {
    return (loaded ??= new Module(__filename).require(require.resolve('unbash')) as typeof unbash);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_REQUIRE_ESM') throw error;
    throw new Error(`checking a script needs Node.js 20.19, 22.12 or later, and this is ${process.version}`, {
      cause: error,
    });
  }
}
