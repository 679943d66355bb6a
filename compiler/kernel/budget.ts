// `run.limits`: dead and unsafe code need not end, so all work on a declaration is counted.

import { LimitReached } from "./problems.js";

export const DEFAULT_STEP_LIMIT = 100_000_000;
const STEPS_BETWEEN_POLLS = 1 << 20;

export class Budget {
  /** The work done so far. A step is a few dozen nanoseconds, and allocates about one node. */
  spent = 0;
  private nextStop: number;

  /** `poll` lets the host look at its memory or at a cancellation now and then. What it throws is not caught. */
  constructor(
    readonly limit: number,
    readonly poll?: () => void,
  ) {
    this.nextStop = Math.min(limit, STEPS_BETWEEN_POLLS);
  }

  spend(steps = 1): void {
    this.spent += steps;
    if (this.spent > this.nextStop) this.stop();
  }

  private stop(): void {
    if (this.spent > this.limit) throw new LimitReached("steps");
    this.poll?.();
    this.nextStop = Math.min(this.limit, this.spent + STEPS_BETWEEN_POLLS);
  }
}
