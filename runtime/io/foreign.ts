// Foreign effects: the scope that a script runs in, and the actions that call what it registers.

import { fatal } from "../core/fatal.js";
import { done, fail, pair, type U32 } from "../core/values.js";
import { effect, type IO, type Next, WAITING } from "./actions.js";
import { type Bytes, bytesOfList, decode, encode, listOfBytes } from "./bytes.js";
import { failureOfCode } from "./failures.js";
import { builtin } from "./host.js";
import type { Scheduler } from "./scheduler.js";

/** The task that performs an effect, as its script holds it: `k`. */
class Continuation {
  private isParked = false;
  private isQueued = false;

  constructor(
    readonly scheduler: Scheduler,
    private readonly next: Next<unknown>,
  ) {}

  park(): typeof WAITING {
    // A script may queue its task before it returns.
    this.isParked = !this.isQueued;
    if (this.isParked) this.scheduler.scriptWaits++;
    return WAITING;
  }

  queue(answer: unknown): void {
    if (this.isQueued) fatal("a foreign effect queued its continuation twice");
    this.isQueued = true;
    if (this.isParked) this.scheduler.scriptWaits--;
    this.scheduler.resume(this.next, answer);
  }
}

type Handler = (...argumentsThenContinuation: unknown[]) => unknown;

const helpers = {
  io_done: done,
  io_fail: (code: U32) => fail(failureOfCode(code)),
  io_tup: (...items: unknown[]) => items.reduceRight((rest, item) => pair(item, rest)),
  io_bytes: (text: string) => encode(text),
  io_text: (bytes: Uint8Array, count?: number) => decode(bytes.subarray(0, count)),
  io_list: (bytes: Uint8Array, count?: number): Bytes => listOfBytes(bytes.subarray(0, count)),
  io_unlist: bytesOfList,
  io_push: (k: Continuation, answer: unknown) => k.queue(answer),
  io_park_on(_descriptor: unknown, _writing: boolean, k: Continuation, more: () => unknown, at?: number): void {
    if (!Number.isFinite(at)) fatal("io_park_on needs a deadline, as JavaScript cannot wait for a descriptor");
    k.scheduler.timers.at(at as number, () => {
      const answer = more();
      if (answer !== undefined) k.queue(answer);
    });
  },
};

export type ForeignScope = typeof helpers &
  Readonly<{ io_eff: (id: string, run: Handler) => void; require: (id: string) => unknown }>;

/**
 * A script, as a function of the names in its scope, and the path or URL from which its `require` resolves.
 * A CommonJS bundle has no `import.meta.url` to give, and resolves from the running program.
 */
export type ForeignScript = Readonly<{ setUp: (scope: ForeignScope) => void; location: string | undefined }>;

/** The action of a foreign def. `convert` is applied to the answer as it comes into Bend. */
export type ForeignEffects = <A>(id: string, args: readonly unknown[], convert?: (answer: unknown) => A) => IO<A>;

/** Runs a program's scripts, each once. Any of them may register any effect. */
export function foreignEffects(...scripts: ForeignScript[]): ForeignEffects {
  const handlers = new Map<string, Handler>();
  const io_eff = (id: string, run: Handler): void => {
    if (handlers.has(id)) fatal(`the foreign effect ${id} is registered twice`);
    handlers.set(id, run);
  };
  for (const { setUp, location } of scripts) {
    const load = (id: string): unknown => builtin("module").createRequire(location ?? process.argv[1])(id);
    setUp({ ...helpers, io_eff, require: load });
  }
  return <A>(id: string, args: readonly unknown[], convert = (answer: unknown) => answer as A) =>
    effect<A>((scheduler, next) => {
      const run = handlers.get(id) ?? fatal(`no script registers the foreign effect ${id}`);
      // A script may write to standard output itself.
      scheduler.output.flush();
      const k = new Continuation(scheduler, (answer) => next(convert(answer)));
      const answer = run(...args, k);
      return answer === undefined ? k.park() : convert(answer);
    });
}
