// Reduction to weak head normal form, as a loop with its own stack (`fast.stack`).
// A step that needs the normal form of another value returns that value. It is reduced in a frame of its own, which
// records the result in it (`fast.share`), and then the step is taken again.

import type { MatcherTerm, Term } from "../core/terms.js";
import { keepsInspecting, type Shortcut } from "./arithmetic.js";
import type { Evaluator } from "./evaluator.js";
import { asConstruction } from "./literals.js";
import { LimitReached } from "./problems.js";
import {
  apply,
  type Call,
  type Construction,
  callOf,
  type Environment,
  extend,
  extendAll,
  isRedex,
  knownWhnf,
  type Meet,
  NOTHING,
  REFL,
  type Redex,
  type Rewrite,
  type Value,
  type Whnf,
} from "./values.js";

/** A waiting frame holds far more memory than a step does, so fewer of them are allowed. */
const STEPS_PER_FRAME = 40;

/** The reduction of `goal`, which has got as far as `term` in `environment`, or else as far as `value`. */
type Frame = {
  goal: Redex;
  readonly parent: Frame | undefined;
  /** Frames are used again, as they would be half of all that reduction allocates. */
  child: Frame | undefined;
  /** Where this frame's arguments start on the stack. */
  base: number;
  term: Term | undefined;
  environment: Environment;
  value: Value;
  /** Whether `value` is this frame's to reduce. One that others may hold gets a frame of its own. */
  owned: boolean;
  /** The call whose case tree is being walked, which is the result if the walk is blocked (`red.stuck`). */
  walking: Call | undefined;
  /** The counter of `red.extra`. */
  counter: number;
};

/** A value whose normal form is needed first, if there is one. */
type Demand = Value | undefined;

const NO_GOAL: Redex = { kind: "application", whnf: undefined, head: REFL, args: [REFL] };

export class Machine {
  /** Below `top`, the arguments that wait for a function, with the next one last. */
  private readonly stack: Value[] = [];
  private top = 0;
  private readonly outermost = emptyFrame(undefined);

  constructor(private readonly evaluator: Evaluator) {}

  reduce(goal: Redex): Whnf {
    this.top = 0;
    const { budget } = this.evaluator;
    let frame = this.frameFor(goal, undefined);
    for (let depth = 0; ; ) {
      budget.spend();
      const demand = frame.term === undefined ? this.stepValue(frame) : this.stepTerm(frame, frame.term);
      if (demand !== undefined) {
        if (++depth * STEPS_PER_FRAME > budget.limit) throw new LimitReached("steps");
        frame = this.frameFor(demand as Redex, frame);
      } else if (frame.goal.whnf !== undefined) {
        if (frame.parent === undefined) return frame.goal.whnf;
        frame = frame.parent;
        depth--;
      }
    }
  }

  private frameFor(goal: Redex, parent: Frame | undefined): Frame {
    if (parent !== undefined) parent.child ??= emptyFrame(parent);
    const frame = parent?.child ?? this.outermost;
    frame.goal = goal;
    frame.base = this.top;
    frame.counter = 0;
    goTo(frame, goal, true);
    return frame;
  }

  private stepValue(frame: Frame): Demand {
    const { value } = frame;
    const { kind } = value;
    const applied = this.top > frame.base;
    // With arguments waiting, a call takes them before it unfolds, as if they had been written there.
    const takesArguments = applied && (kind === "call" || kind === "thunk" || kind === "annotated");
    if (!frame.owned && !takesArguments) {
      const whnf = knownWhnf(value);
      return whnf === undefined ? value : this.arrive(frame, whnf);
    }
    switch (kind) {
      case "call":
        return this.unfold(frame, applied ? (apply(value, this.takeArguments(frame)) as Call) : value);
      case "application":
        this.pushArguments(value.args);
        return goTo(frame, value.head, false);
      case "thunk":
        return goTo(frame, this.evaluator.open(value), false);
      case "annotated":
        return goTo(frame, value.value, false);
      case "rewrite":
        return this.rewrite(frame, value);
      case "meet":
        return this.meet(frame, value);
      default:
        return this.arrive(frame, value);
    }
  }

  /** Walks a case tree or a function's body until it needs another value or reaches a leaf. */
  private stepTerm(frame: Frame, start: Term): Demand {
    const { stack, evaluator } = this;
    let { environment } = frame;
    for (let next = start; ; ) {
      const term: Term = next;
      const { kind } = term;
      const applied = this.top > frame.base;
      if (kind === "lambda" && applied) {
        environment = extend(environment, stack[--this.top]);
        if (frame.counter === 0) frame.walking = undefined;
        else frame.counter--;
        next = term.body;
      } else if (kind === "matcher" && applied) {
        // `red.match`
        const scrutinee = knownWhnf(stack[this.top - 1]);
        if (scrutinee === undefined) {
          frame.term = term;
          frame.environment = environment;
          return stack[this.top - 1];
        }
        const branch = this.takeBranch(frame, term, asConstruction(scrutinee));
        if (branch === undefined) return this.block(frame, term, environment);
        next = branch;
      } else if (kind === "constructor") {
        return this.finish(frame, evaluator.evaluate(term, environment));
      } else if (kind === "emptyMatcher" && applied) {
        if (frame.counter <= 0) frame.walking = undefined;
        return this.block(frame, term, environment);
      } else if (kind === "let") {
        environment = extendAll(environment, evaluator.evaluateAll(term.values, environment));
        next = term.body;
      } else if (kind === "annotation") {
        next = term.term;
      } else {
        const { walking } = frame;
        goTo(frame, evaluator.evaluate(term, environment), kind !== "variable" && kind !== "global");
        if (kind === "rewrite") frame.walking = walking;
        return undefined;
      }
    }
  }

  /** The arm or default for the scrutinee, if it shows a constructor. An arm takes the fields in its place. */
  private takeBranch(frame: Frame, first: MatcherTerm, shown: Construction | undefined): Term | undefined {
    if (shown === undefined) return undefined;
    let matcher = first;
    while (matcher.name !== shown.name) {
      this.evaluator.budget.spend();
      const { otherwise } = matcher;
      if (otherwise.kind !== "matcher") return otherwise.kind === "emptyMatcher" ? undefined : otherwise;
      matcher = otherwise;
    }
    this.top--;
    this.pushArguments(shown.fields);
    frame.counter += shown.fields.length - 1;
    return matcher.arm;
  }

  /** `red.unfold`, for a call that has all the arguments that there are. */
  private unfold(frame: Frame, call: Call): Demand {
    const { definition, args } = call;
    const tree = args.length < definition.arity ? undefined : this.evaluator.availableTree(definition);
    if (tree === undefined) return this.finish(frame, call);
    if (definition.shortcut !== undefined && args.length === definition.arity) {
      frame.value = call;
      frame.owned = true;
      const demand = this.takeShortcut(frame, call, definition.shortcut);
      if (demand !== undefined || frame.value !== call) return demand;
    }
    this.pushArguments(args);
    frame.term = tree;
    frame.environment = undefined;
    frame.walking = call;
    frame.counter = definition.arity;
    return undefined;
  }

  /** Moves the frame on to the native result of `call`, if there is one. */
  private takeShortcut(frame: Frame, call: Call, shortcut: Shortcut): Demand {
    const args = call.args.slice();
    for (const index of shortcut.inspects) {
      const argument = knownWhnf(args[index]);
      if (argument === undefined) return args[index];
      if (!keepsInspecting(shortcut, argument)) return undefined;
      args[index] = argument;
    }
    const result = shortcut.compute(args, callOf(call.definition, NOTHING));
    return result && goTo(frame, result, false);
  }

  /** `red.rewrite`. A rewrite that fires does not end the walk. */
  private rewrite(frame: Frame, rewrite: Rewrite): Demand {
    const evidence = knownWhnf(rewrite.evidence);
    if (evidence === undefined) return rewrite.evidence;
    if (evidence.kind !== "refl") return this.finish(frame, rewrite);
    frame.term = rewrite.term.body;
    frame.environment = rewrite.environment;
    return undefined;
  }

  /** `red.meet` */
  private meet(frame: Frame, meet: Meet): Demand {
    const left = knownWhnf(meet.left);
    if (left === undefined) return meet.left;
    if (left.kind === "grade" && left.grade !== 1) return goTo(frame, left.grade === 2 ? meet.right : left, false);
    const right = knownWhnf(meet.right);
    if (right === undefined) return meet.right;
    if (right.kind === "grade" && right.grade !== 1) return goTo(frame, right.grade === 2 ? left : right, false);
    return this.finish(frame, left.kind === "grade" && right.kind === "grade" ? left : meet);
  }

  /** The head has become `whnf`. A function goes on with the arguments that wait. */
  private arrive(frame: Frame, whnf: Whnf): undefined {
    if (this.top === frame.base) return this.finish(frame, whnf);
    if (whnf.kind === "call") return goTo(frame, whnf, false);
    if (whnf.kind !== "lambda" && whnf.kind !== "matcher") return this.finish(frame, whnf);
    frame.term = whnf.term;
    frame.environment = whnf.environment;
    return undefined;
  }

  /** `red.stuck`: the call that was being walked stays folded. Outside a walk, the matcher itself is stuck. */
  private block(frame: Frame, matcher: Term, environment: Environment): undefined {
    if (frame.walking === undefined) return this.finish(frame, this.evaluator.evaluate(matcher, environment));
    this.top = frame.base;
    return this.finish(frame, frame.walking);
  }

  /** Ends the frame with `head` applied to the arguments that wait, which can go no further. */
  private finish(frame: Frame, head: Value): undefined {
    const result = (this.top === frame.base ? head : apply(head, this.takeArguments(frame))) as Whnf;
    if (isRedex(result)) result.whnf = result;
    frame.goal.whnf = result;
    return undefined;
  }

  private pushArguments(args: readonly Value[]): void {
    for (let index = args.length - 1; index >= 0; index--) this.stack[this.top++] = args[index];
  }

  private takeArguments(frame: Frame): Value[] {
    this.evaluator.budget.spend(this.top - frame.base);
    const args = this.stack.slice(frame.base, this.top).reverse();
    this.top = frame.base;
    return args;
  }
}

function emptyFrame(parent: Frame | undefined): Frame {
  return {
    goal: NO_GOAL,
    parent,
    child: undefined,
    base: 0,
    term: undefined,
    environment: undefined,
    value: NO_GOAL,
    owned: true,
    walking: undefined,
    counter: 0,
  };
}

/** Continues with a value, which ends any walk. */
function goTo(frame: Frame, value: Value, owned: boolean): undefined {
  frame.term = undefined;
  frame.value = value;
  frame.owned = owned;
  frame.walking = undefined;
  return undefined;
}
