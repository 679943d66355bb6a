// Termination: a def may call itself only on arguments that are structurally smaller than its parameters.

import type { Name } from "../core/names.js";
import type { Binder, Quantity } from "../core/terms.js";
import type { Evaluator } from "./evaluator.js";
import { asConstruction } from "./literals.js";
import type { Value } from "./values.js";

/** One lambda or arm on the path from the root of a def's tree. A default is not a step: it leaves a variable. */
export type Step = Readonly<{ binder?: Binder; quantity: Quantity; variable?: Value; name?: Name; fieldCount: number }>;

/** The pattern that the path has given a parameter: a `variable`, or the constructor `name` over columns. */
export type Column = Omit<Step, "fieldCount"> & Readonly<{ fields: readonly Column[] }>;

type Order = "same" | "smaller" | "neither";

/** A path lists its columns in prefix order. */
export function columnsOf(path: readonly Step[]): Column[] {
  let next = 0;
  const take = (count: number): Column[] => {
    const columns: Column[] = [];
    while (columns.length < count && next < path.length) {
      const { binder, quantity, variable, name, fieldCount } = path[next++];
      columns.push({ binder, quantity, variable, name, fields: take(fieldCount) });
    }
    return columns;
  };
  return take(path.length);
}

/** `descent.call`: true, or else the first argument that is neither the same nor smaller, if there is one. */
export function descends(
  evaluator: Evaluator,
  columns: readonly Column[],
  args: readonly Value[],
): true | number | undefined {
  for (let index = 0; index < columns.length && index < args.length; index++) {
    if (columns[index].quantity === "erased") continue;
    const order = compare(evaluator, args[index], columns[index]);
    if (order !== "same") return order === "smaller" || index;
  }
  return undefined;
}

/** `descent.order` */
function compare(evaluator: Evaluator, argument: Value, column: Column): Order {
  evaluator.budget.spend();
  const value = view(evaluator, argument);
  if (column.name === undefined) return value === column.variable ? "same" : "neither";
  const shown = asConstruction(value);
  const { fields } = column;
  let failed = -1;
  if (shown?.name === column.name && shown.fields.length === fields.length) {
    let order: Order = "same";
    for (let index = 0; index < fields.length && failed < 0; index++) {
      const fieldOrder = compare(evaluator, shown.fields[index], fields[index]);
      if (fieldOrder === "smaller") order = "smaller";
      if (fieldOrder === "neither") failed = index;
    }
    if (failed < 0) return order;
  }
  // `fast.descent`: a field that does not hold a part of the argument cannot hold the whole.
  for (let index = 0; index < fields.length; index++) {
    if (index !== failed && compare(evaluator, value, fields[index]) !== "neither") return "smaller";
  }
  return "neither";
}

/** `descent.view` */
function view(evaluator: Evaluator, argument: Value): Value {
  let value = evaluator.asWritten(argument);
  while (value.kind === "annotated") value = evaluator.asWritten(value.value);
  return value;
}
