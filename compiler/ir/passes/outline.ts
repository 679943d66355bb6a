// Moves deeply nested lambdas into functions of their own. Each step of a `do` block nests one deeper, and
// JavaScript's and TypeScript's parsers overflow at a few hundred.
// Such a function is a *stretch* of the block. It takes what the stretch before it bound as parameters. Anything older
// travels in one value, `saved`, so that a variable is written out where it is bound and used, and not all the way.

import { Builder } from "../builder.js";
import { derive, type Expression, type Func, type Lambda, newVariable, type Variable } from "../expressions.js";
import { primitives } from "../primitives.js";
import { bindersOf, contains, copyBody, freeVariables, joinLets, mapParts, splitLets } from "../traverse.js";
import { UNKNOWN } from "../types.js";

const DEEPEST_LAMBDA = 32;

/** `slots` numbers the variables of the stretch before that are added to `saved` on the way in. */
type Stretch = Readonly<{ saved: Variable; slots: Map<Variable, number> }>;

export function outlineDeepLambdas(func: Func): void {
  if (contains(func.body, ({ kind }) => kind === "lambda")) func.body = new Outliner(func).visit(func.body, 0);
}

class Outliner {
  /** Those round the node being visited, from the outside in. */
  private readonly stretches: Stretch[] = [];
  /** How many stretches lie round each binder. */
  private readonly homes = new Map<Variable, number>();

  constructor(private readonly func: Func) {}

  /** `depth` counts the lambdas round the node in its stretch. */
  visit(node: Expression, depth: number): Expression {
    if (node.kind === "variable") return this.read(node);
    if (node.kind === "let") {
      const [lets, rest] = splitLets(node);
      for (const { variable } of lets) this.homes.set(variable, this.stretches.length);
      const bindings = lets.map((binding) => ({ ...binding, value: this.visit(binding.value, depth) }));
      return joinLets(bindings, this.visit(rest, depth));
    }
    for (const binder of bindersOf(node)) this.homes.set(binder, this.stretches.length);
    const inner = depth + Number(node.kind === "lambda");
    if (node.kind === "lambda" && inner === DEEPEST_LAMBDA) return { ...node, body: this.nextStretch(node) };
    const visited = mapParts(node, (part) => this.visit(part, inner));
    if (visited.kind !== "match" || visited.scrutinee.kind === "variable") return visited;
    return new Builder(node.span).bind(visited.scrutinee, (scrutinee) => ({ ...visited, scrutinee }));
  }

  private read(variable: Variable): Expression {
    const { stretches } = this;
    const home = this.homes.get(variable);
    if (home === undefined || home >= stretches.length - 1) return variable;
    const { slots } = stretches[home];
    const slot = slots.get(variable) ?? slots.size;
    slots.set(variable, slot);
    const build = new Builder(this.func.span);
    const { saved } = stretches[stretches.length - 1];
    return build.generic(primitives.restore, [variable.type], [saved, build.nat(home), build.nat(slot)]);
  }

  private nextStretch({ body, result, span }: Lambda): Expression {
    const { func, stretches } = this;
    const own: Stretch = { saved: newVariable("saved", primitives.save.result), slots: new Map() };
    stretches.push(own);
    const rest = this.visit(body, 0);
    stretches.pop();
    const call = outline(func, `rest${stretches.length + 1}`, rest, { result });
    if (!contains(call, (node) => node === own.saved)) return call;
    const build = new Builder(span);
    const older = stretches.at(-1)?.saved ?? build.generic(primitives.items, [UNKNOWN], []);
    const added = build.generic(primitives.items, [UNKNOWN], [...own.slots.keys()]);
    return build.let(own.saved, build.op("save", older, added), call);
  }
}

/** A call of a new function that does what `body` does. No jump may leave `body`. */
export function outline(owner: Func, suffix: string, body: Expression, changes: Partial<Func>): Expression {
  const free = freeVariables(body);
  const span = body.kind === "variable" ? owner.span : body.span;
  return new Builder(span).call(derive(owner, suffix, { ...copyBody(free, body), ...changes }), free);
}
