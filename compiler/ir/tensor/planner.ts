// Turns each use of a tensor primitive into a plan: its lists become shapes and axes, and its function a term.

import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import type { Operation } from "../expressions.js";
import type { Primitive } from "../primitives.js";
import { BUFFER, NAT, type Type, UNKNOWN, type Variant } from "../types.js";
import { isRecord } from "./evaluator.js";
import type { Library } from "./library.js";
import type { Output } from "./output.js";
import type { FoldPlan, Given, Plan } from "./plans.js";
import { isSameSize, natsOf, numbersOf, product, type Size, sizeOfNat, sizeOfShape, turning } from "./sizes.js";
import { traceElement, traceOperator } from "./tracer.js";
import { type Atom, type Cell, literalOf, type Nats, type Read, type Scope, type Value } from "./values.js";

/** The weight of a statement that fusion will not remove, where an elementwise one weighs 1. */
export const HEAVY = 6;

/** What the planner needs from the evaluation around it. */
export type Holder = Readonly<{
  hold(value: Value): Atom;
  holdLoopBody(closure: Value): Atom;
  known(value: Value): Value;
  open(whole: Atom, variant: Variant, scope: Scope, span: Span): Cell;
}>;

/** `toArray`, at the type of the list that it is given. */
function toArray(list: Type, element: Type): Primitive {
  const form = { kind: "runtime", module: "core", name: "toArray" } as const;
  const result: Type = { kind: "array", element };
  return { name: "toArray", typeParameters: [], parameters: [{ type: list }], result, effect: "pure", form };
}

export class Planner {
  constructor(
    private readonly output: Output,
    private readonly library: Library,
    private readonly holder: Holder,
  ) {}

  plan(model: Operation, args: readonly Value[], scope: Scope): Atom {
    const { output } = this;
    const { span } = model;
    const [plan, size] = this.vectorised(model, args) ?? [this.plain(model, args, scope)];
    const term = plan.kind === "map" ? plan.loop.term : undefined;
    if (size && term?.kind === "read" && !term.axes && isSameSize(term.buffer.size, size)) return term.buffer;
    const atom = { ...output.variable("", BUFFER), size };
    output.add({ kind: "planned", span, atom, plan, labels: [scope.frame.label] }, plan.kind === "map" ? 1 : HEAVY);
    return atom;
  }

  /** The plan of a primitive that can take part in fusion, and the length of its result. */
  private vectorised({ primitive, span }: Operation, args: readonly Value[]): [Plan, Size] | undefined {
    const { output, library } = this;
    const atom = (index: number): Atom => this.holder.hold(args[index]);
    const nats = (index: number): Nats => this.nats(args[index], span);
    const read = (buffer: Atom, axes?: Nats): Read => ({ kind: "read", buffer, axes });
    switch (primitive.name) {
      case "tabulate": {
        const count = atom(0);
        const size = sizeOfNat(count);
        const term = args[1].kind === "closure" && traceElement(output, library, args[1], count);
        return term ? [{ kind: "map", count, loop: { size, shape: undefined, term } }, size] : undefined;
      }
      case "view": {
        const [shape, axes] = [nats(0), nats(1)];
        const size = sizeOfShape(shape);
        const term = read(atom(2), movesNothing(axes, shape) ? undefined : axes);
        return [{ kind: "map", count: undefined, loop: { size, shape, term } }, size];
      }
      case "fold":
      case "reduce": {
        const operator = args[0].kind === "closure" && traceOperator(output, library, args[0]);
        if (!operator) return undefined;
        const [start, shape, axis, count] = [atom(1), nats(2), atom(3), atom(4)];
        const size = product([sizeOfShape(shape), sizeOfNat(count)]);
        const loop = { size, shape: inserted(shape, axis, count), term: read(atom(5)) };
        const maker: FoldPlan["maker"] = primitive.name === "fold" ? "folding" : "reducing";
        return [{ kind: "fold", maker, operator, start, shape, axis, count, loop }, sizeOfShape(shape)];
      }
      case "contract": {
        const operands = [read(atom(3), nats(2)), read(atom(5), nats(4))];
        return [{ kind: "contract", shape: nats(0), count: atom(1), operands }, sizeOfShape(nats(0))];
      }
      default:
        return undefined;
    }
  }

  private plain({ primitive, span }: Operation, values: readonly Value[], scope: Scope): Plan {
    const args = values.map((value, index): Given => {
      if (value.kind === "closure") return this.holder.holdLoopBody(value);
      if (primitive.parameters[index].type !== UNKNOWN) return this.holder.hold(value);
      return primitive.name.startsWith("windows") ? this.spans(value, scope, span) : this.nats(value, span);
    });
    return { kind: "plain", primitive, args };
  }

  /** The entries of a list, if its spine is known. */
  private spine(list: Value): Value[] | undefined {
    const items: Value[] = [];
    for (let rest = this.holder.known(list); rest.kind === "cell"; rest = this.holder.known(rest.parts[1])) {
      if (rest.parts.length === 0) return items;
      items.push(rest.parts[0]);
    }
    return undefined;
  }

  private nats(list: Value, span: Span): Nats {
    const items = this.spine(list);
    return items ? natsOf(items.map((item) => this.holder.hold(item))) : this.array(list, span);
  }

  private array(list: Value, span: Span): Nats {
    const { output } = this;
    const { key, expression } = this.holder.hold(list);
    const element = expression.type.kind === "data" ? expression.type.args[0] : NAT;
    const conversion = new Builder(span).generic(toArray(expression.type, element), [], [expression]);
    return { key, items: undefined, array: output.once(`array ${key}`, () => output.bind(conversion, true)) };
  }

  private spans(list: Value, scope: Scope, span: Span): Given {
    const cells = this.spine(list)?.map((item) => {
      const value = this.holder.known(item);
      const type = value.kind === "atom" ? value.expression.type : UNKNOWN;
      return isRecord(type) ? this.holder.open(value as Atom, type.union.variants[0], scope, span) : value;
    });
    if (!cells?.every((cell) => cell.kind === "cell")) return this.array(list, span);
    const keys = cells[0]?.variant.fields.map(({ name }) => name) ?? [];
    return { keys, rows: cells.map(({ parts }) => parts.map((part) => this.holder.hold(part))) };
  }
}

/** The loops of a fold. If they are not known, they have a key that only the same fold would have. */
function inserted(shape: Nats, axis: Atom, count: Atom): Nats {
  const place = literalOf(axis)?.value;
  if (shape.items && typeof place === "number") return natsOf(shape.items.toSpliced(place, 0, count));
  return { key: `${shape.key} with ${count.key} at ${axis.key}`, items: undefined };
}

function movesNothing(axes: Nats, shape: Nats): boolean {
  const [numbers, loops] = [numbersOf(axes), shape.items?.map(sizeOfNat)];
  return !!numbers && !!loops && turning(numbers, loops).join() === turning(loops.keys(), loops).join();
}
