/** What is wrong with a piece of shell, and what to write in its place. */
export interface Finding {
  readonly problem: string;
  readonly remedy: string;
}

/** The finding for a feature that only some shells have. */
export function notPosix(feature: string, remedy: string): Finding {
  return { problem: `${feature} is not POSIX sh`, remedy };
}
