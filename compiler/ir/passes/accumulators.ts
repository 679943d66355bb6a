// Ways to do before a recursive call what the source does after it, so that the call can become a jump.
// Under a constructor, the cell is built first with a hole that the next round fills. Under an associative operation,
// the other operands are combined on the way down.

import { Builder } from "../builder.js";
import {
  type Construct,
  type Expression,
  type Func,
  isControl,
  type Let,
  newVariable,
  type Operation,
  type Variable,
} from "../expressions.js";
import { type Primitive, primitives } from "../primitives.js";
import { countUses, joinLets, mapTails, splitLets, walk } from "../traverse.js";
import { type DataType, fieldTypes, NOTHING, type Variant } from "../types.js";

type Repeat = (carried: readonly Expression[]) => Expression;

export type Accumulator = Readonly<{
  /** What the loop carries besides the function's parameters. */
  parameters: readonly Variable[];
  start(loop: (initial: readonly Expression[]) => Expression): Expression;
  /** The function's result, when a round ends with `value`. */
  finish(value: Expression): Expression;
  /** Rewrites `rest`, which uses a recursive call's `result`, to end in `repeat`. It may be of the wrong form. */
  absorb(result: Variable, rest: Expression, repeat: Repeat): Expression | undefined;
}>;

export const NO_ACCUMULATOR: Accumulator = {
  parameters: [],
  start: (loop) => loop([]),
  finish: (value) => value,
  absorb: () => undefined,
};

/** Each with its neutral element. A sum of `Nat`s overflows in any order or in none, which a product does not. */
const ASSOCIATIVE = new Map<Primitive, number | number[]>([
  [primitives["Nat.add"], 0],
  [primitives["Nat.max"], 0],
  [primitives["U32.add"], 0],
  [primitives["U32.mul"], 1],
  [primitives["U32.max"], 0],
  [primitives["U32.or"], 0],
  [primitives["U32.xor"], 0],
  [primitives["String.append"], []],
]);

/** Guesses from one use of a recursive call's result. `absorb` finds out whether the others agree. */
export function accumulatorFor(func: Func): Accumulator | undefined {
  const results = new Set<Expression>();
  let accumulator: Accumulator | undefined;
  walk(func.body, (node) => {
    if (node.kind === "let" && node.value.kind === "call" && node.value.callee === func) results.add(node.variable);
    if (accumulator !== undefined || (node.kind !== "construct" && node.kind !== "operation")) return;
    const index = node.args.findIndex((arg) => results.has(arg));
    if (index < 0) return;
    if (node.kind === "construct") accumulator = filling(new Builder(func.span), node.variant, node.type, index);
    // A dependent result may be something else on another branch, which the total must not be added to.
    else if (ASSOCIATIVE.has(node.primitive) && node.primitive.result.kind === func.result.kind)
      accumulator = combining(new Builder(func.span), node.primitive, index);
  });
  return accumulator;
}

/** The uses of a result that wrap it, from the inside out. Each but the last is bound by a let. */
type Layer = Readonly<{ variable: Variable; value: Construct | Operation; index: number }>;

/** Rewrites each end of `rest`, given the layers round `result` there. Nothing else may use them. */
function mapLayers(
  result: Variable,
  rest: Expression,
  end: (layers: readonly Layer[]) => Expression | undefined,
): Expression | undefined {
  const uses = countUses(rest);
  const wrapped = new Set([result]);
  let isValid = true;
  const consume = (variable: Variable): void => void uses.set(variable, (uses.get(variable) ?? 0) - 1);
  const visit = (expression: Expression, outer: readonly Layer[]): Expression => {
    const [lets, last] = splitLets(expression);
    const layers = [...outer];
    const current = (): Variable => layers.at(-1)?.variable ?? result;
    const wraps = (variable: Variable, value: Expression): boolean => {
      if (value.kind !== "construct" && value.kind !== "operation") return false;
      const index = value.args.indexOf(current());
      if (index < 0) return false;
      consume(current());
      wrapped.add(variable);
      return layers.push({ variable, value, index }) > 0;
    };
    const others: Let[] = lets.filter(({ variable, value }) => !wraps(variable, value));
    // A handler is reached by jumps, which need not agree on the layers.
    if (isControl(last)) {
      isValid &&= last.kind !== "jump" || layers.length === 0;
      return joinLets(
        others,
        mapTails(last, (tail) => visit(tail, layers)),
      );
    }
    if (last === current()) consume(current());
    else isValid &&= wraps(newVariable("", NOTHING), last);
    const rewritten = isValid ? end(layers) : undefined;
    isValid = rewritten !== undefined;
    return joinLets(others, rewritten ?? last);
  };
  const rewritten = visit(rest, []);
  return isValid && [...wrapped].every((variable) => !uses.get(variable)) ? rewritten : undefined;
}

/** `front` is a cell that stands before the result, and `last` is the cell whose `field` is still a hole. */
function filling(build: Builder, variant: Variant, type: DataType, field: number): Accumulator {
  const [front, last] = [newVariable("front", type), newVariable("last", type)];
  const types = fieldTypes(variant, type);
  const form = { kind: "field", variant, field } as const;
  const { union } = variant;
  const { typeParameters } = union;
  const parameters = [{ type: { kind: "data", union, args: typeParameters } as const }];
  const filled: Primitive = {
    name: "filled",
    typeParameters,
    parameters,
    result: variant.fields[field].type,
    effect: "reads",
    form,
  };
  const fill = (value: Expression, rest: Expression): Expression =>
    build.let(newVariable("", NOTHING), { kind: "fill", span: build.span, cell: last, variant, field, value }, rest);
  return {
    parameters: [last],
    start: (loop) =>
      build.let(
        front,
        build.construct(
          variant,
          type,
          types.map((one) => build.hole(one)),
        ),
        loop([front]),
      ),
    finish: (value) => fill(value, build.generic(filled, type.args, [front])),
    absorb: (result, rest, repeat) =>
      mapLayers(result, rest, (layers) => {
        if (layers.length === 0) return repeat([last]);
        const [{ value: innermost, index }] = layers;
        const isSameHole = innermost.kind === "construct" && innermost.variant === variant && index === field;
        if (!isSameHole || layers.some(({ value }) => value.kind !== "construct")) return undefined;
        const cells = layers.map(({ value }) => newVariable("cell", (value as Construct).type));
        const values = layers.map(({ value, index }, at) => ({
          ...value,
          args: value.args.with(index, cells[at - 1] ?? build.hole(types[field])),
        }));
        return build.lets(cells, values, fill(cells[cells.length - 1], repeat([cells[0]])));
      }),
  };
}

/** Only text cares on which `side` the result stands. */
function combining(build: Builder, primitive: Primitive, side: number): Accumulator {
  const isText = primitive.result.kind === "string";
  const total = newVariable(isText ? "text" : "total", primitive.result);
  const add = (sum: Expression, term: Expression, { span } = build): Expression =>
    new Builder(span).generic(primitive, [], isText && side === 0 ? [term, sum] : [sum, term]);
  return {
    parameters: [total],
    start: (loop) => loop([build.literal(primitive.result, ASSOCIATIVE.get(primitive) ?? 0)]),
    finish: (value) => add(total, value),
    absorb: (result, rest, repeat) =>
      mapLayers(result, rest, (layers) => {
        const fits = ({ value, index }: Layer): boolean =>
          value.kind === "operation" && value.primitive === primitive && (!isText || index === side);
        if (!layers.every(fits)) return undefined;
        return repeat([
          layers.reduceRight<Expression>(
            (sum, { value, index }) => add(sum, value.args[1 - index], new Builder(value.span)),
            total,
          ),
        ]);
      }),
  };
}
