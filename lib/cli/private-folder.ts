import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const privateFolders = new Set<string>();

function leaveOnSignal(signal: NodeJS.Signals): never {
  for (const folder of privateFolders) fs.rmSync(folder, { recursive: true, force: true });
  process.exit(128 + os.constants.signals[signal]);
}

/** Lends a folder that only this user can read. It may hold secrets, so it is removed on an interrupt too. */
export async function withPrivateFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'kube-install.')));
  if (privateFolders.size === 0) SIGNALS.forEach((signal) => process.on(signal, leaveOnSignal));
  privateFolders.add(folder);
  try {
    return await use(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
    privateFolders.delete(folder);
    if (privateFolders.size === 0) SIGNALS.forEach((signal) => process.off(signal, leaveOnSignal));
  }
}
