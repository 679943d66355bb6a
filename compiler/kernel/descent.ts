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
  const columns: Column[] = [];
  for (const step of path.toReversed()) {
    columns.push({ ...step, fields: columns.splice(columns.length - step.fieldCount).reverse() });
  }
  return columns.reverse();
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
  let failed = -1;
  if (shown?.name === column.name && shown.fields.length === column.fields.length) {
    let order: Order = "same";
    failed = column.fields.findIndex((field, index) => {
      const fieldOrder = compare(evaluator, shown.fields[index], field);
      if (fieldOrder === "smaller") order = "smaller";
      return fieldOrder === "neither";
    });
    if (failed < 0) return order;
  }
  // `fast.descent`: a field that does not hold a part of the argument cannot hold the whole.
  const isInside = column.fields.some(
    (field, index) => index !== failed && compare(evaluator, value, field) !== "neither",
  );
  return isInside ? "smaller" : "neither";
}

/** `descent.view` */
function view(evaluator: Evaluator, argument: Value): Value {
  let value = evaluator.asWritten(argument);
  while (value.kind === "annotated") value = evaluator.asWritten(value.value);
  return value;
}
