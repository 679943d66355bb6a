// The heap stack, for calls that could outgrow the host's: deep recursion, and long chains of closures.

/**
 * A computation that `finish` runs: an answer, a call to make in its place, or a generator.
 * A generator yields each step whose answer it needs, and returns the step that gives its own.
 */
export type Step<Answer> = Answer | Bounce<Answer> | Generator<unknown, Step<Answer>, unknown>;

const STEP = Symbol();
type Closure<Argument, Answer> = ((argument: Argument) => Answer) & { [STEP]?: (argument: Argument) => Step<Answer> };

/** Endless recursion ends here, before the heap does. */
const MOST_FRAMES = 10_000_001;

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

export function finish<Answer>(start: Step<Answer>): Answer {
  const frames: Generator<unknown, unknown, unknown>[] = [];
  let step: unknown = start;
  while (true) {
    while (step instanceof Bounce) step = (step.closure[STEP] ?? step.closure)(step.argument as never);
    if (isGenerator(step) && frames.push(step) > MOST_FRAMES) throw new RangeError("Maximum call stack size exceeded");
    if (frames.length === 0) return step as Answer;
    const resumed = frames[frames.length - 1].next(step);
    if (resumed.done) frames.pop();
    step = resumed.value;
  }
}
