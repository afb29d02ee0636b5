import { execFile } from 'node:child_process';

/** How to run a program. */
export interface Invocation {
  readonly cwd: string;
  readonly seconds: number;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
}

/** The standard output of a program. If it fails or outlasts its limit, `explain` words the error. */
export function output(
  [program, ...args]: string[],
  { cwd, seconds, env, input }: Invocation,
  explain: (stdout: string, stderr: string) => string,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const options = { cwd, env: { ...process.env, ...env }, timeout: seconds * 1000, maxBuffer: Infinity };
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      if (child.killed) reject(new Error(`${program} did not end within ${seconds} s; raise --timeout`));
      else if (error?.code === 'ENOENT') reject(new Error(`the command "${program}" is not on PATH`));
      else if (error) reject(new Error(explain(stdout, stderr)));
      else resolve(stdout);
    });
    child.stdin?.on('error', () => undefined).end(input);
  });
}

/** Like `Promise.all` over a map, with only so many under way at a time. */
export async function mapLimited<T, R>(items: T[], limit: number, work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: limit }, worker));
  return results;
}
