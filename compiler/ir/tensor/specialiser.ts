// Rewrites one function of tensor code by evaluating it with its parameters unknown. The package's defs are unfolded,
// so its shapes, closures, graphs and tapes are computed away, and what is left is a straight line of kernels.
// docs/fusion.md says what is unfolded, and within which budgets.

import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import { loopPrimitives } from "../erase/tensors.js";
import {
  type Apply,
  type Call,
  type Expression,
  type Func,
  type Join,
  type Jump,
  type Lambda,
  newVariable,
  type Operation,
  typeOf,
  type Variable,
} from "../expressions.js";
import { isPlainData } from "../mentions.js";
import { branchesOf, type Test } from "../simplify/branching.js";
import { Evaluator, isRecord } from "./evaluator.js";
import type { Library } from "./library.js";
import { Block, type Budget, giveUp, Output, UNLIMITED } from "./output.js";
import { HEAVY, Planner } from "./planner.js";
import { sizeOfList } from "./sizes.js";
import { type Atom, type Cell, type Closure, holds, literalAtom, type Outcome, Scope, type Value } from "./values.js";
import { writeBlock } from "./writer.js";

/** A training step with a few hundred operations fits this, and comes to a few thousand lines. */
const WHOLE_FUNCTION: Budget = { steps: 1_500_000, weight: 12_000, depth: 3000 };
const ONE_OPERATION: Budget = { steps: 50_000, weight: 500 };
/** A larger def of the user's stays a call, as its code would be repeated for little gain. */
const SMALL_DEF: Budget = { steps: 50_000, weight: 8 * HEAVY };
/** For a def that a scalar loop hands its environment to. Unfolding it takes the unpacking out of the loop. */
const LOOP_BODY: Budget = { steps: 5000, weight: 200 };
const SHAPE_ARITHMETIC: Budget = { steps: 20_000, weight: 24 };
const OTHER_DEF: Budget = { steps: 2000, weight: 8 };
/** A def that matches an unknown value against more constructors, as `Ad.run` does, stays a call. */
const MOST_BRANCHES = 4;

/** If evaluating closures away overruns the budget, only the operations are unfolded, each by itself. */
export function specialise(func: Func, library: Library): Expression {
  const output = new Output();
  const whole = output.attempt(WHOLE_FUNCTION, () => new Specialiser(output, library, true).writeFunction(func));
  return whole ?? new Specialiser(new Output(), library, false).writeFunction(func);
}

class Specialiser extends Evaluator {
  private readonly planner = new Planner(this.output, this.library, {
    hold: (value) => this.hold(value),
    holdLoopBody: (value) => this.holdLoopBody(value),
    known: (value) => this.known(value),
    open: (whole, variant, scope, span) => this.open(whole, { variant, fields: [] }, scope, span),
  });
  private isInLoopBody = false;

  constructor(
    output: Output,
    library: Library,
    private readonly passesClosures: boolean,
  ) {
    super(output, library);
  }

  writeFunction(func: Func): Expression {
    const { body, origin } = this.library.of(func);
    const scope = new Scope({ typeArguments: new Map(), label: func.name, origin }, Infinity);
    return this.write(() => {
      for (const parameter of func.parameters) scope.set(parameter, { ...this.output.atom(parameter), isNamed: true });
      return this.evaluate(body, scope);
    });
  }

  /** The code of a new block inside the current one. */
  private write(work: () => Outcome): Expression {
    const block = new Block(this.output.block);
    return this.output.within(block, () => {
      const outcome = work();
      return writeBlock(block.statements, (outcome.kind === "pending" ? outcome : this.hold(outcome)).expression);
    });
  }

  /** Writes whatever code the value needs, in the block where it arose, and gives the atom that then holds it. */
  private hold(value: Value): Atom {
    if (value.kind === "atom") return value;
    const { output } = this;
    const made = value as Cell | Closure;
    const make = (): Atom => output.bind(made.kind === "cell" ? this.writeCell(made) : this.writeLambda(made), true);
    return output.within(made.home, () => output.once(made, make));
  }

  private holdLoopBody(closure: Value): Atom {
    const { isInLoopBody } = this;
    this.isInLoopBody = true;
    try {
      return this.hold(closure);
    } finally {
      this.isInLoopBody = isInLoopBody;
    }
  }

  private expressions(values: readonly Value[]): Expression[] {
    return values.map((value) => this.hold(value).expression);
  }

  private writeCell({ variant, type, parts, span }: Cell): Exclude<Expression, Variable> {
    return { kind: "construct", span, variant, type, args: this.expressions(parts) };
  }

  private writeLambda({ lambda, scope }: Closure): Lambda {
    const parameter = newVariable(lambda.parameter.name, scope.type(lambda.parameter.type));
    const inner = scope.child(Infinity);
    const body = this.write(() => {
      inner.set(lambda.parameter, { ...this.output.atom(parameter), isNamed: true });
      return this.evaluate(lambda.body, inner);
    });
    return { ...lambda, parameter, result: scope.type(lambda.result), body };
  }

  protected operate(model: Operation, args: readonly Value[], scope: Scope): Value {
    if (loopPrimitives.has(model.primitive)) return this.planner.plan(model, args, scope);
    return this.compute(
      model,
      args.map((arg) => this.hold(arg)),
      scope,
    );
  }

  protected call(model: Call, args: readonly Value[], scope: Scope): Outcome {
    const { output, library } = this;
    const { origin, touchesTensors, isRecursive, countsElements } = library.of(model.callee);
    const budget = this.budgetFor(model, args);
    const mostBranches = (touchesTensors || budget === LOOP_BODY) && !isRecursive ? MOST_BRANCHES : 0;
    const unfolded = budget && output.attempt(budget, () => this.unfold(model, args, scope, mostBranches));
    if (unfolded !== undefined) return unfolded;
    if (budget === SMALL_DEF && !isRecursive) library.tooLarge.add(model.callee);

    const atoms = args.map((arg) => this.hold(arg));
    const written: Call = { ...model, args: this.expressions(atoms) };
    if (origin !== "package" || touchesTensors || !isPlainData(typeOf(written))) {
      return output.bind(written, false, typeOf(written), touchesTensors ? HEAVY : 1);
    }
    // Sharing the package's calls on shapes is what shows two shapes of unknown rank to be one.
    return output.once(`${library.of(model.callee).key} ${atoms.map(({ key }) => key)}`, () => {
      const result = output.bind(written, true);
      if (countsElements) result.size = sizeOfList(atoms[0].key);
      return result;
    });
  }

  /** It is nothing if the call is not worth trying to unfold. */
  private budgetFor(model: Call, args: readonly Value[]): Budget | undefined {
    const { origin, touchesTensors, isRecursive } = this.library.of(model.callee);
    const result = typeOf(model);
    const takesClosure = args.some((arg) => holds(arg, ({ kind }) => kind === "closure"));
    if (result.kind === "io") return undefined;
    if (takesClosure) return this.passesClosures ? UNLIMITED : undefined;
    const takesRecord = args.some(
      (arg) => arg.kind === "cell" || (arg.kind === "atom" && isRecord(arg.expression.type)),
    );
    if (this.isInLoopBody && takesRecord && !isRecursive && !touchesTensors) return LOOP_BODY;
    if (!touchesTensors) {
      const budget = origin === "package" ? SHAPE_ARITHMETIC : OTHER_DEF;
      // Other numbers and texts matter only as constants.
      return ["f32", "u32", "char", "string"].includes(result.kind) ? { ...budget, weight: 0 } : budget;
    }
    if (origin === "package") return this.passesClosures ? UNLIMITED : ONE_OPERATION;
    const walksList = args.some((arg) => arg.kind === "cell" && arg.variant.union.variants.length > 1);
    const isLoop = isRecursive && !walksList && isPlainData(result);
    return isLoop || this.library.tooLarge.has(model.callee) ? undefined : SMALL_DEF;
  }

  protected apply(model: Apply, callee: Value, argument: Value): Outcome {
    // A closure that several branches call is copied into each, which only the budget of the whole keeps in bounds.
    const mayCopy = callee.kind === "closure" && (this.passesClosures || callee.home === this.output.block);
    if (mayCopy) return this.applyClosure(callee, argument);
    const [head, given] = this.expressions([callee, argument]);
    return this.output.bind({ ...model, callee: head, argument: given }, false);
  }

  protected fail(span: Span): Outcome {
    return { kind: "pending", expression: { kind: "unreachable", span } };
  }

  protected isSpeculating(): boolean {
    return false;
  }

  protected split(test: Test, value: Value, scope: Scope): Outcome {
    const { output } = this;
    const { span } = test;
    if (branchesOf(test).length > scope.mostBranches) giveUp();
    const held = this.hold(value);
    // A constant of another type is tested only where no run gets to.
    const whole = held.expression.kind === "variable" ? held : output.bind(held.expression, true);
    const scrutinee = whole.expression as Variable;
    const branch = (body: Expression, learn?: (inner: Scope) => void): Expression =>
      this.write(() => {
        const inner = scope.child();
        learn?.(inner);
        return this.evaluate(body, inner);
      });
    let expression: Expression;
    if (test.kind === "if") {
      const assume = (truth: boolean) => () => output.learn(whole, literalAtom(new Builder(span).bool(truth)));
      expression = new Builder(span).if(scrutinee, branch(test.yes, assume(true)), branch(test.no, assume(false)));
    } else if (test.kind === "switch") {
      const cases = test.cases.map((each) => ({ ...each, body: branch(each.body) }));
      expression = { ...test, scrutinee, cases, otherwise: branch(test.otherwise) };
    } else {
      const arms = test.arms.map((arm) => {
        let fields: readonly Variable[] = [];
        const body = branch(arm.body, (inner) => {
          const assumed = this.assume(whole, arm, scope, span);
          fields = assumed.fields;
          this.bindAll(arm.fields, assumed.cell.parts, inner);
        });
        return { variant: arm.variant, fields, body };
      });
      expression = { ...test, scrutinee, arms, otherwise: test.otherwise && branch(test.otherwise) };
    }
    return { kind: "pending", expression };
  }

  protected override join(node: Join, scope: Scope): Outcome {
    const outcome = super.join(node, scope);
    const label = scope.get(node.label).written;
    if (label === undefined || outcome.kind !== "pending") return outcome;
    const inner = scope.child();
    const handler = this.write(() => {
      const values = label.parameters.map((parameter) => this.output.atom(parameter));
      this.bindAll(node.label.parameters, values, inner);
      return this.evaluate(node.handler, inner);
    });
    return { kind: "pending", expression: { ...node, label, body: outcome.expression, handler } };
  }

  protected override jump(node: Jump, args: readonly Value[], scope: Scope): Outcome {
    const point = scope.get(node.label);
    if (point.block === this.output.block) return super.jump(node, args, scope);
    const parameters = node.label.parameters.map(({ name, type }) => newVariable(name, scope.type(type)));
    point.written ??= { name: node.label.name, parameters };
    return { kind: "pending", expression: { ...node, label: point.written, args: this.expressions(args) } };
  }
}
