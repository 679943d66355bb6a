// The simplifier: one walk over a body that evaluates what it can and writes out the rest.
// It inlines calls that pay, cancels matches on known cells, calls known closures in place and folds constants.
// Its output is flat: each operand is an atom, and a let's value is one operation. Effects keep their order.

import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import {
  type Apply,
  type Call,
  type Expression,
  type Func,
  isControl,
  isHole,
  type Label,
  type Lambda,
  type Loop,
  newVariable,
  type Operation,
  type Simple,
  typeOf,
  type Variable,
} from "../expressions.js";
import { freeVariables } from "../traverse.js";
import { type DataType, type Type, UNKNOWN } from "../types.js";
import { Branching, branchesOf } from "./branching.js";
import { Flow, type Target } from "./flow.js";
import { type Folder, fold, misfitOf, REPEATED } from "./folding.js";
import { Inliner } from "./inliner.js";
import { Store } from "./store.js";
import type { Summaries } from "./summaries.js";
import { type Closure, type Exit, isSingle, Scope, type Sharing, suggestName, type Value, weightOf } from "./values.js";

/** What is left to simplify in tail position. */
type Next = Readonly<{ expression: Expression; scope: Scope }> | undefined;

/** A result this light is written on each path, rather than after a merge. */
const LIGHT_RESULT = 2;

export class Simplifier {
  private readonly flow = new Flow();
  private readonly store = new Store(this.flow, (closure) => this.writeLambda(closure));
  private readonly branching = new Branching(this.flow, this.store);
  readonly inliner: Inliner;

  constructor(
    private readonly func: Func,
    private readonly summaries: Summaries,
    inlines: boolean,
  ) {
    this.inliner = new Inliner(func, summaries, this.store, inlines);
  }

  simplify(): Expression {
    const { flow, func } = this;
    const start = flow.block;
    const scope = new Scope(this.summaries.update(func, true).usage, new Map(), true);
    for (const parameter of func.parameters) scope.values.set(parameter, flow.atom(parameter));
    this.run(func.body, scope, { target: undefined, isOpened: false, sharings: [] });
    return start.write();
  }

  /** Simplifies all that goes to `exit`: the expression, and then the closures that its branches have jumped to. */
  private run(expression: Expression, scope: Scope, exit: Exit): void {
    this.tail({ expression, scope }, exit);
    for (let sharing = exit.sharings.pop(); sharing !== undefined; sharing = exit.sharings.pop()) {
      const { closure, arity, home, target } = sharing;
      sharing.target = undefined;
      const args = this.close(target as Target, new Array<Type>(arity).fill(UNKNOWN));
      if (this.flow.block.isDead) continue;
      const made = this.flow.within(home, () => this.flow.recall(closure));
      this.tail(this.applyAll(made ?? closure, args, UNKNOWN, closure.lambda.span, exit), exit);
    }
  }

  private tail(start: Next, exit: Exit): void {
    for (let next = start; next !== undefined && !this.flow.block.isDead; )
      next = this.step(next.expression, next.scope, exit);
  }

  private step(expression: Expression, scope: Scope, exit: Exit): Next {
    const { flow, store } = this;
    switch (expression.kind) {
      case "let":
        this.bind(
          expression.variable,
          this.valueFor(expression.variable, expression.value, scope),
          scope,
          exit,
          scope.lendsNames,
        );
        return { expression: expression.body, scope };
      case "join": {
        const { label } = expression;
        const target = flow.openTarget(label.name, expression.span);
        scope.labels.set(label, target);
        this.tail({ expression: expression.body, scope }, exit);
        const values = this.close(
          target,
          label.parameters.map(({ type }) => scope.type(type)),
        );
        this.bindAll(label.parameters, values, scope, exit);
        return { expression: expression.handler, scope };
      }
      case "loop":
        return this.loop(expression, scope, exit);
      case "jump": {
        const { label, span } = expression;
        const values = expression.args.map((arg, index) => this.valueFor(label.parameters[index], arg, scope));
        const target = scope.labels.get(label) as Target | Label;
        if ("anchor" in target) this.leave(values, (given) => flow.arrive(target, given));
        else this.end({ kind: "jump", span, label: target, args: store.expressions(values) });
        return undefined;
      }
      case "if":
      case "switch":
      case "match": {
        const tested = expression.kind === "if" ? expression.condition : expression.scrutinee;
        const value = store.resolve(this.value(tested, scope, true));
        const outcome = this.branching.outcome(expression, value);
        if (outcome !== undefined) {
          const { fields, body } = branchesOf(expression)[outcome.index];
          this.bindAll(fields, outcome.values, scope, exit);
          return { expression: body, scope };
        }
        this.branching.split(expression, value, scope, ({ fields, body }, values) => {
          this.bindAll(fields, values, scope, exit);
          this.tail({ expression: body, scope }, exit);
        });
        return undefined;
      }
      case "unreachable":
        return this.end(expression);
      case "call":
        return this.call(expression, scope, exit);
      case "apply": {
        const callee = this.value(expression.callee, scope, true);
        const argument = this.value(expression.argument, scope, true);
        return this.applyAll(callee, [argument], scope.type(expression.type), expression.span, exit);
      }
      default:
        return this.finish(this.simple(expression, scope), exit);
    }
  }

  private valueFor(variable: Variable, expression: Expression, scope: Scope): Value {
    return this.value(expression, scope, scope.usage.opened.has(variable), variable.type);
  }

  /** Simplifies an expression that is not in tail position. The current block is then the one that follows it. */
  private value(expression: Expression, scope: Scope, isOpened = false, type = typeOf(expression)): Value {
    if (!isControl(expression) && expression.kind !== "call" && expression.kind !== "apply")
      return this.simple(expression, scope);
    const target = this.flow.openTarget("done", expression.span);
    this.run(expression, scope, { target, isOpened, sharings: [] });
    return this.close(target, [scope.type(type)])[0];
  }

  private simple(expression: Exclude<Simple, Call | Apply>, scope: Scope): Value {
    const { flow, store } = this;
    switch (expression.kind) {
      case "variable":
        return scope.values.get(expression) as Value;
      case "literal":
        return flow.atom(expression);
      case "lambda":
        return store.closure(expression, scope);
      case "construct": {
        const parts = expression.args.map((arg) => this.value(arg, scope));
        return store.cell(expression.variant, scope.type(expression.type) as DataType, parts, expression.span);
      }
      case "operation": {
        const args = expression.args.map((arg) => this.value(arg, scope));
        return this.operate(
          { ...expression, typeArguments: expression.typeArguments.map((type) => scope.type(type)) },
          args,
        );
      }
      case "fill": {
        const [cell, value] = store.expressions([
          this.value(expression.cell, scope),
          this.value(expression.value, scope),
        ]);
        return store.write({ ...expression, cell: cell as Variable, value });
      }
    }
  }

  private operate(model: Operation, operands: readonly Value[]): Value {
    const { flow, store } = this;
    const { primitive } = model;
    if (isHole(model)) return flow.atom(model);
    const args = operands.map((operand, index) => {
      const arg = store.resolve(operand);
      const misfit = misfitOf(arg, primitive.parameters[index]?.type);
      return misfit ? store.write(misfit, "constant") : arg;
    });
    const folder: Folder = {
      literal: (literal) => flow.atom(literal),
      operate: (name, ...parts) => this.operate(new Builder(model.span).op(name), parts),
    };
    const folded = fold(folder, model, args);
    if (folded !== undefined) return folded;
    if (primitive.effect === "pure" && !REPEATED.has(primitive)) return store.delay(model, args);
    const atoms = args.map((arg) => store.hold(arg));
    const written = { ...model, args: store.expressions(atoms) };
    if (primitive.effect !== "pure") return store.write(written);
    const operandKeys = atoms.map(({ expression: atom, born }) => (atom.kind === "literal" ? `[${atom.value}]` : born));
    const key = `${primitive.name} ${operandKeys}`;
    const result = flow.recall(key) ?? store.write(written);
    flow.learn(key, result);
    return result;
  }

  private call(call: Call, scope: Scope, exit: Exit): Next {
    const { callee } = call;
    const args = call.args.map((arg, index) => this.value(arg, scope, this.summaries.opens(callee, index)));
    const typeArguments = call.typeArguments.map((type) => scope.type(type));
    const usage = this.inliner.consider(callee, args, exit);
    if (usage !== undefined) {
      const inner = new Scope(
        usage,
        new Map(callee.typeParameters.map((parameter, index) => [parameter, typeArguments[index]])),
        !callee.declaration.inBase,
      );
      for (const [index, parameter] of callee.parameters.entries()) this.bind(parameter, args[index], inner, exit);
      return { expression: callee.body, scope: inner };
    }
    const model = { ...call, typeArguments };
    if (this.summaries.effectOf(call) === "pure") return this.finish(this.store.delay(model, args), exit);
    const atoms = args.map((arg) => this.store.hold(arg));
    const result = this.store.write({ ...model, args: this.store.expressions(atoms) });
    return this.finish(atoms[this.summaries.get(callee)?.echo ?? -1] ?? result, exit);
  }

  /** There are several arguments only for a closure that starts with as many lambdas. */
  private applyAll(unresolved: Value, args: readonly Value[], type: Type, span: Span, exit: Exit): Next {
    const { flow, store } = this;
    const callee = store.resolve(unresolved);
    if (callee.kind === "closure") {
      const scope = this.spend(callee);
      let expression: Expression = callee.lambda;
      for (const arg of args) {
        const { parameter, body } = expression as Lambda;
        this.bind(parameter, arg, scope, exit, scope.lendsNames);
        expression = body;
      }
      return { expression, scope };
    }
    if (callee.kind === "shared") {
      const { sharing } = callee;
      const given = [...callee.parts, ...args];
      if (given.length < sharing.arity) return this.finish(store.shared(sharing, given), exit);
      if (sharing.exit === exit && sharing.target !== undefined) return void flow.arrive(sharing.target, given);
    }
    if (callee.kind === "phi" && callee.holdsClosure) {
      const shared = args.map((arg) => store.share(arg));
      const merge = flow.looseMerge;
      if (merge === flow.mergeOf(callee) && merge.sites.every(({ region }) => region === flow.block.region)) {
        merge.isRouted = true;
        for (const site of merge.sites) {
          flow.block = site;
          this.tail(this.applyAll(callee, shared, type, span, exit), exit);
        }
        return undefined;
      }
      return this.applyAll(store.hold(callee), shared, type, span, exit);
    }
    const build = new Builder(span);
    const result = args.reduce((head, arg) => {
      const [closure, argument] = store.expressions([head, arg]);
      return store.write(build.apply(closure, argument, type.kind === "unknown" ? undefined : type));
    }, callee);
    return this.finish(result, exit);
  }

  private loop({ label, args, body, span }: Loop, scope: Scope, exit: Exit): Next {
    const { flow } = this;
    const values = args.map((arg, index) => this.valueFor(label.parameters[index], arg, scope));
    if (!scope.usage.jumpedTo.has(label)) {
      this.bindAll(label.parameters, values, scope, exit);
      return { expression: body, scope };
    }
    const initial = this.store.expressions(values);
    const parameters = label.parameters.map(({ name, type }) => newVariable(name, scope.type(type)));
    const written: Label = { name: label.name, parameters };
    const inside = flow.enterRegion();
    flow.block.end = () => ({ kind: "loop", span, label: written, args: initial, body: inside.write() });
    flow.block = inside;
    scope.labels.set(label, written);
    this.bindAll(
      label.parameters,
      parameters.map((parameter) => flow.atom(parameter)),
      scope,
      exit,
    );
    return { expression: body, scope };
  }

  private writeLambda(closure: Closure): Lambda {
    const { flow } = this;
    const { lambda } = closure;
    const scope = this.spend(closure);
    const parameter = newVariable(lambda.parameter.name, scope.type(lambda.parameter.type));
    const inside = flow.enterRegion();
    scope.values.set(lambda.parameter, flow.atom(parameter));
    flow.within(inside, () => this.run(lambda.body, scope, { target: undefined, isOpened: false, sharings: [] }));
    return {
      ...lambda,
      parameter,
      result: scope.type(lambda.result),
      body: inside.isDead ? parameter : inside.write(),
    };
  }

  /** The scope in which to simplify a closure's body. In the rare case of a second copy, that is a new one. */
  private spend(closure: Closure): Scope {
    const { scope, isSpent } = closure;
    closure.isSpent = true;
    if (!isSpent) return scope;
    const copy = new Scope(scope.usage, scope.typeArguments, scope.lendsNames);
    for (const variable of freeVariables(closure.lambda))
      copy.values.set(variable, scope.values.get(variable) as Value);
    return copy;
  }

  private bindAll(variables: readonly Variable[], values: readonly Value[], scope: Scope, exit: Exit): void {
    for (const [index, variable] of variables.entries()) this.bind(variable, values[index], scope, exit);
  }

  /** A let or a lambda lends its name to its value. Other binders do so only if that needs a variable anyway. */
  private bind(variable: Variable, value: Value, scope: Scope, exit: Exit, lendsName = false): void {
    const isReused = (scope.usage.counts.get(variable) ?? 0) > 1;
    if (lendsName || isReused) suggestName(value, variable.name);
    scope.values.set(
      variable,
      isReused ? this.store.share(value, (closure) => this.shareClosure(closure, exit)) : value,
    );
  }

  private shareClosure(closure: Closure, exit: Exit): Value {
    const { flow } = this;
    const home = flow.block;
    const rest = flow.fork();
    home.end = () => rest.write();
    flow.block = rest;
    let arity = 0;
    for (let body: Expression = closure.lambda; body.kind === "lambda"; body = body.body) arity++;
    const sharing: Sharing = {
      closure,
      arity,
      home,
      exit,
      target: flow.openTarget(closure.name || "next", closure.lambda.span),
    };
    exit.sharings.push(sharing);
    return this.store.shared(sharing, []);
  }

  private close(target: Target, types: readonly Type[]): readonly Value[] {
    return this.store.meet(this.flow.anchorOf(target), target.arrivals, types, target.name);
  }

  private finish(value: Value, { target }: Exit): undefined {
    this.leave([value], (given) =>
      target ? this.flow.arrive(target, given) : this.end(this.store.hold(given[0]).expression),
    );
  }

  /** A merge that would be followed by nothing but a way out is routed, so that each path takes that itself. */
  private leave(values: readonly Value[], go: (values: readonly Value[]) => void): void {
    const { flow } = this;
    const merge = flow.looseMerge;
    if (
      merge === undefined ||
      values.some((value) => isSingle(value) || (value.kind !== "phi" && weightOf(value) > LIGHT_RESULT))
    ) {
      go(values);
      return;
    }
    merge.isRouted = true;
    for (const site of merge.sites) {
      flow.block = site;
      this.leave(
        values.map((value) => this.store.resolve(value)),
        go,
      );
    }
  }

  private end(last: Expression): undefined {
    this.flow.block.end = () => last;
  }
}
