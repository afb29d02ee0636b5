/** Things to undo when a test file ends. Concurrent tests overlap, so nothing is undone after a single test. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const pending: Array<() => unknown> = [];

export function onCleanUp(undo: () => unknown): void {
  pending.push(undo);
}

/** Undoes everything, newest first, even if some of it fails. */
export async function cleanUp(): Promise<void> {
  const errors: unknown[] = [];
  for (const undo of pending.splice(0).reverse())
    await Promise.resolve()
      .then(undo)
      .catch((error) => errors.push(error));
  if (errors.length > 0) throw errors[0];
}

/** A new, empty folder that is removed at the end. */
export function tempFolder(prefix = 'test'): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `${prefix}-`)));
  onCleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}
