// Actions. As in Base, an action is a function of its continuation, and what it returns says what its task does next.

import { bounce, stackless } from "../core/stack.js";
import type { U32, Unit } from "../core/values.js";
import type { Scheduler } from "./scheduler.js";

/** Base's `IO.OP`, and one more constructor: the request for an effect. */
export type Op<R = unknown> =
  | { $: "Emit"; value: R }
  | { $: "Halt"; code: U32; message: string }
  | { $: "Exit"; code: U32 }
  | { $: "Effect"; perform: Perform<unknown>; next: Next<unknown> };

export type Next<A> = (answer: A) => Op;

/** An action that answers an `A`. Nothing happens until it is given to `runIO`. */
export type IO<A> = (next: Next<A>) => Op;

/** What an effect returns when its task must wait. Whatever it waits for calls `scheduler.resume`. */
export const WAITING: unique symbol = /* @__PURE__ */ Symbol("waiting");

/** The answer of an effect that does not give up its turn, but that the host performs asynchronously. */
export class Held<A> {
  constructor(readonly answer: Promise<A | typeof WAITING>) {}
}

export type Outcome<A> = A | Held<A> | typeof WAITING;
type Perform<A> = (scheduler: Scheduler, next: Next<A>) => Outcome<A>;

export function effect<A>(perform: Perform<A>): IO<A> {
  return (next) => ({ $: "Effect", perform, next: next as Next<unknown> });
}

export function ioPure<A>(value: A): IO<A> {
  return stackless((next) => bounce(next, value));
}

export function ioBind<A, B>(action: IO<A>, f: (answer: A) => IO<B>): IO<B> {
  return stackless((next) => {
    const proceed = stackless((answer: A) => bounce(f(answer), next));
    return bounce(action, proceed);
  });
}

export function ioDie<A>(code: U32, message: string): IO<A> {
  return () => ({ $: "Halt", code, message });
}

export function ioExit(code: U32): IO<Unit> {
  return () => ({ $: "Exit", code });
}
