// What TCP and UDP share: addresses, opening and closing, and waiting for a socket with or without a time limit.

import { done, fail, type Pair, type Poll, pair, type U32, UNIT, type Unit } from "../core/values.js";
import { effect, Held, type IO, type Next, type Outcome, WAITING } from "./actions.js";
import { failureOf, refuse, type Try } from "./failures.js";
import { hostTurn } from "./host.js";
import type { Scheduler } from "./scheduler.js";

/** A socket of any kind. It has one owner, so at most one task waits for it. */
export abstract class Endpoint {
  onChange: (() => void) | undefined;
  /** To be called whenever an operation that had to wait might now succeed. */
  protected readonly changed = (): void => this.onChange?.();

  abstract close(): void;
}

export type Socket = Endpoint;

export function checkAddress(host: string, port: U32): void {
  const parts = host.split(".");
  const isByte = (part: string) => /^(0|[1-9]\d{0,2})$/.test(part) && Number(part) <= 255;
  if (port > 65535 || parts.length !== 4 || !parts.every(isByte)) refuse("EINVAL");
}

/** Awaits a new socket, which the scheduler closes if the program fails. */
export async function opened<E extends Endpoint>(scheduler: Scheduler, open: () => Promise<E>): Promise<Try<E>> {
  try {
    return done(owned(scheduler, await open()));
  } catch (error) {
    return fail(failureOf(error));
  }
}

export function owned<E extends Endpoint>(scheduler: Scheduler, endpoint: E): E {
  scheduler.handles.set(endpoint, () => endpoint.close());
  return endpoint;
}

export function socketClose(socket: Socket): IO<Unit> {
  return effect(({ handles }) => {
    handles.delete(socket);
    socket.close();
    return UNIT;
  });
}

/** An operation on a socket. `attempt` answers undefined while it has to wait, and `rest` is what it has left to do. */
export type Operation<A, Rest> = Readonly<{ attempt: (scheduler: Scheduler) => A | undefined; rest: () => Rest }>;

export function receiving<A>(attempt: (scheduler: Scheduler) => A | undefined): () => Operation<A, Unit> {
  return () => ({ attempt, rest: () => UNIT });
}

/** Parks a task until `attempt` answers, or until the time limit, if there is one, gives the answer instead. */
function park<A>(
  scheduler: Scheduler,
  endpoint: Endpoint,
  next: Next<A>,
  attempt: () => A | undefined,
  limit?: Readonly<{ ms: U32; answer: () => A }>,
): Outcome<A> {
  const resume = (answer: A) => {
    endpoint.onChange = undefined;
    scheduler.socketWaits--;
    scheduler.resume(next, answer);
  };
  const timer = limit && scheduler.timers.after(limit.ms, () => resume(limit.answer()));
  scheduler.socketWaits++;
  endpoint.onChange = () => {
    const answer = attempt();
    if (answer === undefined) return;
    if (timer) scheduler.timers.cancel(timer);
    resume(answer);
  };
  return WAITING;
}

export function waitFor<E extends Endpoint, A>(endpoint: E, start: () => Operation<A, unknown>): IO<Pair<E, A>> {
  return effect<Pair<E, A>>((scheduler, next) => {
    const operation = start();
    const attempt = () => {
      const value = operation.attempt(scheduler);
      return value === undefined ? undefined : pair(endpoint, value);
    };
    return attempt() ?? park(scheduler, endpoint, next, attempt);
  });
}

export function waitAtMost<E extends Endpoint, A, Rest>(
  ms: U32,
  endpoint: E,
  start: () => Operation<A, Rest>,
): IO<Pair<E, Poll<A, Rest>>> {
  type Answer = Pair<E, Poll<A, Rest>>;
  return effect<Answer>((scheduler, next) => {
    const operation = start();
    const attempt = (): Answer | undefined => {
      const value = operation.attempt(scheduler);
      return value === undefined ? undefined : pair(endpoint, { $: "Ready", value });
    };
    const late = (): Answer => pair(endpoint, { $: "Wait", rest: operation.rest() });
    // Node learns what the kernel holds only when it polls, and one turn of its loop may end before it does.
    const afterPolling = async () => {
      await hostTurn();
      await hostTurn();
      return attempt() ?? late();
    };
    return (
      attempt() ??
      (ms === 0 ? new Held(afterPolling()) : park(scheduler, endpoint, next, attempt, { ms, answer: late }))
    );
  });
}
