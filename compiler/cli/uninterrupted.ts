// Holds Ctrl-C back while files are being swapped, so that it leaves no drafts and no mixture of two builds.

import { setImmediate } from "node:timers/promises";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

export async function uninterrupted(work: () => void): Promise<void> {
  const resend = (signal: NodeJS.Signals): boolean => process.kill(process.pid, signal);
  for (const signal of SIGNALS) process.once(signal, resend);
  try {
    work();
  } finally {
    // The event loop hears of signals once in each turn, and two immediates have a whole turn between them.
    await setImmediate();
    await setImmediate();
    for (const signal of SIGNALS) process.off(signal, resend);
  }
}
