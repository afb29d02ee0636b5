import { Module } from 'node:module';

/**
 * Loads a dependency that is an ES module, which Node can `require` and Jest's stand-in for `require` cannot. Going
 * through a Module of our own lets users test their stacks with no Jest settings.
 */
export function requireEsModule<T>(name: string, purpose: string): T {
  try {
    return new Module(__filename).require(require.resolve(name)) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_REQUIRE_ESM') throw error;
    throw new Error(`${purpose} needs Node.js 20.19, 22.12 or later, and this is ${process.version}`, { cause: error });
  }
}
