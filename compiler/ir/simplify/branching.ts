// Tests: `if`, `switch` and `match`. One on a known value takes its branch, and one on a value that each path into a
// loose merge knows is routed. Any other is written out.

import { Builder } from "../builder.js";
import { type Expression, type If, type Match, newVariable, type Switch, type Variable } from "../expressions.js";
import { fieldTypes, type Type } from "../types.js";
import type { Arrival, Flow, Merge } from "./flow.js";
import type { Store } from "./store.js";
import { type Scope, typeOfValue, type Value } from "./values.js";

export type Test = If | Switch | Match;
export type Branch = Readonly<{ fields: readonly Variable[]; body: Expression }>;
type Outcome = Readonly<{ index: number; values: readonly Value[] }>;

export function branchesOf(test: Test): Branch[] {
  const plain = (body: Expression): Branch => ({ fields: [], body });
  if (test.kind === "if") return [plain(test.yes), plain(test.no)];
  if (test.kind === "switch") return [...test.cases.map(({ body }) => plain(body)), plain(test.otherwise)];
  return test.otherwise ? [...test.arms, plain(test.otherwise)] : [...test.arms];
}

export class Branching {
  constructor(
    private readonly flow: Flow,
    private readonly store: Store,
  ) {}

  /** The branch that a resolved value takes, if that is known. */
  outcome(test: Test, value: Value): Outcome | undefined {
    if (test.kind === "match") {
      const shape = this.store.shapeOf(value);
      const index = test.arms.findIndex(({ variant }) => variant === shape?.variant);
      if (shape && index >= 0) return { index, values: shape.parts };
      return shape && test.otherwise && { index: test.arms.length, values: [] };
    }
    if (value.kind !== "atom" || value.expression.kind !== "literal") return undefined;
    const constant = value.expression.value;
    if (test.kind === "if") return { index: constant ? 0 : 1, values: [] };
    const index = test.cases.findIndex((one) => one.value === constant);
    return { index: index < 0 ? test.cases.length : index, values: [] };
  }

  /** Ends the current block, and runs `follow` where each branch that can be reached goes on. */
  split(test: Test, value: Value, scope: Scope, follow: (branch: Branch, values: readonly Value[]) => void): void {
    const { flow, store } = this;
    const branches = branchesOf(test);
    const merge = flow.looseMerge;
    const routes =
      merge && value.kind === "phi" && flow.mergeOf(value) === merge
        ? this.route(test, merge, value, scope)
        : undefined;
    if (merge === undefined || routes === undefined) {
      for (const [index, { block, values }] of this.write(test, value, scope).entries()) {
        flow.block = block;
        follow(branches[index], values);
      }
      return;
    }
    for (const [index, arrivals] of routes.entries()) {
      const name = test.kind === "match" ? (test.arms[index]?.variant.tag.toLowerCase() ?? "other") : "decided";
      const values = store.meet(
        merge.anchor,
        arrivals,
        branches[index].fields.map(({ type }) => scope.type(type)),
        name,
      );
      follow(branches[index], values);
    }
  }

  /** The arrivals at each branch. The paths that do not know theirs meet first, and are tested together. */
  private route(test: Test, merge: Merge, phi: Value, scope: Scope): Arrival[][] | undefined {
    const { flow, store } = this;
    const outcomes = merge.sites.map((site) => flow.within(site, () => this.outcome(test, store.resolve(phi))));
    const undecided = merge.sites.filter((_, index) => outcomes[index] === undefined);
    // A condition that is only partly known reads better as `a && b` than as jumps.
    if (undecided.length > (test.kind === "match" ? merge.sites.length - 1 : 0)) return undefined;
    merge.isRouted = true;
    const routes = branchesOf(test).map((): Arrival[] => []);
    for (const [index, outcome] of outcomes.entries()) {
      if (outcome) routes[outcome.index].push({ block: merge.sites[index], values: outcome.values });
    }
    if (undecided.length > 0) {
      flow.gather(merge.anchor, undecided, merge.label.name);
      for (const [index, arrival] of this.write(test, phi, scope).entries()) routes[index].push(arrival);
    }
    return routes;
  }

  private write(test: Test, value: Value, scope: Scope): Arrival[] {
    const { flow, store } = this;
    const held = store.hold(value);
    // A constant of another type is tested only where no run gets to.
    const whole = held.expression.kind === "variable" ? held : store.write(held.expression);
    const scrutinee = whole.expression as Variable;
    const build = new Builder(test.span);
    const arrivals = branchesOf(test).map(({ fields }, index) => {
      const block = flow.fork();
      const variant = test.kind === "match" ? test.arms[index]?.variant : undefined;
      const types = variant ? fieldTypes(variant, typeOfValue(whole)) : [];
      const better = (own: Type, at: number): Type => (types[at].kind === "unknown" ? scope.type(own) : types[at]);
      const values = fields.map(({ name, type }, at) => flow.atom(newVariable(name, better(type, at))));
      flow.within(block, () => {
        if (test.kind === "if") flow.learn(whole, flow.atom(build.bool(index === 0)));
        if (variant === undefined) return;
        store.learnShape(whole, variant, values, test.span);
        for (const field of values) field.owner = { whole, variant, fields: values };
      });
      return { block, values };
    });
    flow.block.end = () => {
      const bodies = arrivals.map(({ block }) => block.write());
      if (test.kind === "if") return build.if(scrutinee, bodies[0], bodies[1]);
      if (test.kind === "switch") {
        const cases = test.cases.map((one, index) => ({ value: one.value, body: bodies[index] }));
        return { ...test, scrutinee, cases, otherwise: bodies[cases.length] };
      }
      const arms = test.arms.map(({ variant }, index) => {
        const fields = arrivals[index].values.map(({ expression }) => expression as Variable);
        return { variant, fields, body: bodies[index] };
      });
      return { ...test, scrutinee, arms, otherwise: bodies[arms.length] };
    };
    return arrivals;
  }
}
