// The scheduler: cooperative tasks in one queue, and what happens when none of them can run.

import { textOut } from "../core/characters.js";
import { fatal } from "../core/fatal.js";
import type { U32 } from "../core/values.js";
import { Held, type IO, type Next, type Op, WAITING } from "./actions.js";
import { hostTurn, nodeProcess } from "./host.js";
import type { Output } from "./output.js";
import { Queue } from "./queue.js";
import { Timers } from "./timers.js";

const EFFECTS_PER_TURN = 64;
const TURNS_PER_POLL = 64;
/** `setTimeout` fires at once when it is given more. */
const LONGEST_TIMEOUT = 0x7fff_ffff;

const FINISHED: Op = { $: "Emit", value: null };

/** The program ended itself, by `IO.exit` or `IO.die`. */
export class ExitError extends Error {
  override name = "ExitError";

  /** `reason` is the text given to `IO.die`. */
  constructor(
    readonly status: U32,
    readonly reason?: string,
  ) {
    super(reason ?? `the program exited with status ${status}`);
  }
}

export class Scheduler {
  readonly timers = new Timers();
  /** For each open handle, the function that closes it. */
  readonly handles = new Map<unknown, () => void>();
  /** How many tasks wait for a socket. */
  socketWaits = 0;
  /** How many tasks wait for a foreign script to queue them. */
  scriptWaits = 0;

  private readonly ready = new Queue<() => Op>();
  private unfinished = 0;
  private wake: (() => void) | undefined;

  constructor(
    readonly output: Output,
    readonly args: readonly string[],
  ) {}

  spawn<A>(action: IO<A>, onAnswer?: (answer: A) => void): void {
    this.unfinished++;
    this.resume(action, (answer: A) => {
      onAnswer?.(answer);
      return FINISHED;
    });
  }

  /** Puts a task at the back of the queue. */
  resume<A>(next: Next<A>, answer: A): void {
    this.ready.push(() => next(answer));
    this.wake?.();
  }

  /** Ends when every task has finished. It throws an `ExitError`, or whatever a task throws. */
  async run(): Promise<void> {
    for (let turn = 1; this.unfinished > 0; turn++) {
      if (turn % TURNS_PER_POLL === 0) {
        if (this.socketWaits + this.scriptWaits > 0) await hostTurn();
        this.timers.fireDue();
      }
      if (this.ready.size === 0) this.timers.fireDue();
      while (this.ready.size === 0) await this.idle();

      let op: Op | undefined = this.ready.shift()();
      for (let effects = 1; op?.$ === "Effect"; effects++) {
        let answer = op.perform(this, op.next);
        if (answer instanceof Held) answer = await answer.answer;
        if (answer !== WAITING && effects === EFFECTS_PER_TURN) this.resume(op.next, answer);
        op = answer === WAITING || effects === EFFECTS_PER_TURN ? undefined : op.next(answer);
      }
      if (op?.$ === "Emit") this.unfinished--;
      else if (op?.$ === "Exit") throw new ExitError(op.code);
      else if (op?.$ === "Halt") throw new ExitError(op.code, textOut(op.message));
    }
  }

  /** Waits until a task is queued or a timer is due. */
  private async idle(): Promise<void> {
    const delay = this.timers.earliest - performance.now();
    const onlyScripts = delay === Infinity && this.socketWaits === 0;
    if (onlyScripts && this.scriptWaits === 0) deadlock();
    this.output.flush();
    const node = nodeProcess();
    let cancel: (() => void) | undefined;
    const outcome = await new Promise<"woken" | "stalled">((resolve) => {
      const wake = () => resolve("woken");
      this.wake = wake;
      if (onlyScripts) {
        // A script may queue its task from any callback, so it has failed to only once Node has nothing left to do.
        const stall = () => resolve("stalled");
        node?.once("beforeExit", stall);
        cancel = () => node?.off("beforeExit", stall);
      } else {
        // Sockets do not keep Node running, so this timeout is set even when there is no timer.
        const timeout = setTimeout(wake, Math.min(Math.ceil(delay), LONGEST_TIMEOUT));
        cancel = () => clearTimeout(timeout);
      }
    });
    cancel?.();
    this.wake = undefined;
    if (outcome === "stalled") deadlock();
    this.timers.fireDue();
  }
}

function deadlock(): never {
  return fatal("deadlock: every computation waits on a channel");
}
