// The heap stack, for calls that could outgrow the host's: deep recursion, and long chains of closures.

/**
 * A computation that `finish` runs: an answer, a call to make in its place, or a generator.
 * A generator yields each step whose answer it needs, and returns the step that gives its own.
 */
export type Step<Answer> = Answer | Boxed<Answer> | Bounce<Answer> | Generator<unknown, Step<Answer>, unknown>;

const STEP = Symbol();
type Closure<Argument, Answer> = ((argument: Argument) => Answer) & { [STEP]?: (argument: Argument) => Step<Answer> };

/** Endless recursion ends here, before the heap does. */
const MOST_FRAMES = 10_000_001;

/** What all code that calls closures shares of the host's stack: a quarter of Node's. Other recursion takes half. */
const SHARED_WORDS = 30_000;
const WORDS_OF_FINISH = 48;

let room = SHARED_WORDS;
let isRecountDue = false;
/** The closure from which `finish` is waiting for a step. */
let asked: unknown;
/** What `asked` becomes once that closure has given one. */
const HANDED_OVER = {};

/** Takes `words` of the host's stack, if any is left. A caller that gets none goes on in the heap. */
export function reserve(words: number): boolean {
  if (room < 0) return false;
  room -= words;
  return true;
}

export function release<Answer>(words: number, answer: Answer): Answer {
  room += words;
  return answer;
}

/** What a closure returns when it has no room: its step if `finish` is the caller, and else the step's answer. */
export function handOver<Answer>(closure: unknown, step: Step<Answer>): Answer {
  if (closure !== asked) return finish(step);
  asked = HANDED_OVER;
  return step as Answer;
}

/** An error skips the releases on its way out. A microtask starts on an empty stack, so it can put the count right. */
async function recount(): Promise<void> {
  isRecountDue = true;
  await undefined;
  isRecountDue = false;
  room = SHARED_WORDS;
}

class Bounce<Answer> {
  constructor(
    readonly closure: Closure<never, Answer>,
    readonly argument: unknown,
  ) {}
}

/** The call of a closure, as a step. */
export function bounce<Argument, Answer>(closure: (argument: Argument) => Answer, argument: Argument): Step<Answer> {
  return new Bounce(closure, argument);
}

/** An ordinary function to whoever calls it. Reached by `bounce`, it runs on the caller's heap stack. */
export function stackless<Argument, Answer>(
  step: (argument: Argument) => Step<Answer>,
): (argument: Argument) => Answer {
  const closure: Closure<Argument, Answer> = (argument) => finish(step(argument));
  closure[STEP] = step;
  return closure;
}

function isGenerator(value: unknown): value is Generator<unknown, unknown, unknown> {
  return (value as { [Symbol.toStringTag]?: string } | null | undefined)?.[Symbol.toStringTag] === "Generator";
}

class Boxed<Answer> {
  constructor(readonly value: Answer) {}
}

/** An answer of any type, as a step. A generator that came from JavaScript must not be taken for one of ours. */
export function answered<Answer>(value: Answer): Step<Answer> {
  return isGenerator(value) ? new Boxed(value) : value;
}

export function finish<Answer>(start: Step<Answer>): Answer {
  if (room < 0 && !isRecountDue) void recount();
  const outerRoom = room;
  const outerAsked = asked;
  room -= WORDS_OF_FINISH;
  try {
    return runSteps(start) as Answer;
  } finally {
    room = outerRoom;
    asked = outerAsked;
  }
}

function runSteps(start: unknown): unknown {
  const frames: Generator<unknown, unknown, unknown>[] = [];
  let step = start;
  while (true) {
    while (step instanceof Bounce) {
      const stepOf = step.closure[STEP];
      asked = room < 0 ? step.closure : undefined;
      step = (stepOf ?? step.closure)(step.argument as never);
      if (stepOf === undefined && asked !== HANDED_OVER) step = answered(step);
    }
    asked = undefined;
    if (isGenerator(step) && frames.push(step) > MOST_FRAMES) throw new RangeError("Maximum call stack size exceeded");
    if (step instanceof Boxed) step = step.value;
    if (frames.length === 0) return step;
    const resumed = frames[frames.length - 1].next(step);
    if (resumed.done) frames.pop();
    step = resumed.value;
  }
}
