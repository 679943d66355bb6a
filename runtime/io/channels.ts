// Channels: bounded queues between tasks, which serve waiting tasks in order of arrival.

import {
  done,
  fail,
  type Maybe,
  NONE,
  type Poll,
  type Result,
  some,
  type U32,
  UNIT,
  type Unit,
} from "../core/values.js";
import { effect, type IO, WAITING } from "./actions.js";
import { Queue } from "./queue.js";

/** A waiting task, with the value that it offers. `answer` is gone once its time limit has passed. */
type Waiter<Offer, Answer> = { readonly offer: Offer; answer: ((answer: Answer) => void) | undefined };

class Line<Offer, Answer> {
  private readonly waiters = new Queue<Waiter<Offer, Answer>>();

  get isEmpty(): boolean {
    this.dropExpired();
    return this.waiters.size === 0;
  }

  join(waiter: Waiter<Offer, Answer>): void {
    this.dropExpired();
    this.waiters.push(waiter);
  }

  /** Wakes the first task of a line that is not empty, and takes its offer. */
  serve(answer: (offer: Offer) => Answer): Offer {
    const waiter = this.waiters.shift();
    waiter.answer?.(answer(waiter.offer));
    return waiter.offer;
  }

  private dropExpired(): void {
    while (this.waiters.size > 0 && this.waiters.first?.answer === undefined) this.waiters.shift();
  }
}

type Sent<A> = Result<A, Unit>;

/** A channel. Its operations answer undefined when the task has to wait. */
export class Chan<A> {
  readonly senders = new Line<A, Sent<A>>();
  readonly receivers = new Line<Unit, Maybe<A>>();
  private readonly buffer = new Queue<A>();
  private isClosed = false;

  constructor(private readonly capacity: U32) {}

  send(value: A): Sent<A> | undefined {
    if (this.isClosed) return fail(value);
    if (!this.receivers.isEmpty) this.receivers.serve(() => some(value));
    else if (this.buffer.size < this.capacity) this.buffer.push(value);
    else return undefined;
    return done(UNIT);
  }

  receive(): Maybe<A> | undefined {
    // A sender waits only while the buffer is full, so its value takes the room that this frees.
    if (!this.senders.isEmpty) this.buffer.push(this.senders.serve(() => done(UNIT)));
    if (this.buffer.size > 0) return some(this.buffer.shift());
    return this.isClosed ? NONE : undefined;
  }

  close(): Unit {
    this.isClosed = true;
    while (!this.receivers.isEmpty) this.receivers.serve(() => NONE);
    while (!this.senders.isEmpty) this.senders.serve(fail);
    return UNIT;
  }
}

function waitIn<Offer, Answer>(line: Line<Offer, Answer>, offer: Offer, now: () => Answer | undefined): IO<Answer> {
  return effect<Answer>((scheduler, next) => {
    const answer = now();
    if (answer !== undefined) return answer;
    line.join({ offer, answer: (later) => scheduler.resume(next, later) });
    return WAITING;
  });
}

function waitAtMost<Offer, Answer>(
  ms: U32,
  line: Line<Offer, Answer>,
  offer: Offer,
  now: () => Answer | undefined,
): IO<Poll<Answer, Offer>> {
  return effect<Poll<Answer, Offer>>((scheduler, next) => {
    const value = now();
    if (value !== undefined) return { $: "Ready", value };
    if (ms === 0) return { $: "Wait", rest: offer };
    const timer = scheduler.timers.after(ms, () => {
      waiter.answer = undefined;
      scheduler.resume(next, { $: "Wait", rest: offer });
    });
    const waiter: Waiter<Offer, Answer> = {
      offer,
      answer(later) {
        scheduler.timers.cancel(timer);
        scheduler.resume(next, { $: "Ready", value: later });
      },
    };
    line.join(waiter);
    return WAITING;
  });
}

export function chanNew<A>(capacity: U32): IO<Chan<A>> {
  return effect(() => new Chan<A>(capacity));
}

export function chanSend<A>(channel: Chan<A>, value: A): IO<Sent<A>> {
  return waitIn(channel.senders, value, () => channel.send(value));
}

export function chanRecv<A>(channel: Chan<A>): IO<Maybe<A>> {
  return waitIn(channel.receivers, UNIT, () => channel.receive());
}

export function chanTrySend<A>(channel: Chan<A>, value: A, ms: U32): IO<Poll<Sent<A>, A>> {
  return waitAtMost(ms, channel.senders, value, () => channel.send(value));
}

export function chanTryRecv<A>(channel: Chan<A>, ms: U32): IO<Poll<Maybe<A>, Unit>> {
  return waitAtMost(ms, channel.receivers, UNIT, () => channel.receive());
}

export function chanClose<A>(channel: Chan<A>): IO<Unit> {
  return effect(() => channel.close());
}
