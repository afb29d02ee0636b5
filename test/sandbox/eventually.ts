import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Calls `attempt` until it neither throws nor returns `false`, and resolves to what it returned.
 * After `timeout` milliseconds it rejects with the last error.
 */
export async function eventually<T>(
  attempt: () => T | Promise<T>,
  { timeout = 90_000, interval = 250 }: { timeout?: number; interval?: number } = {},
): Promise<Exclude<T, false>> {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      const result = await attempt();
      if (result === false) throw new Error(`still false after ${timeout / 1000} s: ${attempt}`);
      return result as Exclude<T, false>;
    } catch (error) {
      if (Date.now() >= deadline) throw error;
    }
    await sleep(interval);
  }
}
