// The types that a constructor's fields have at given arguments of its datatype.

import type { Constructor } from "../core/declarations.js";
import type { Quantity } from "../core/terms.js";
import type { Evaluator } from "./evaluator.js";
import { construct } from "./literals.js";
import { type Data, type Environment, extend, extendAll, type FunctionType, type Value } from "./values.js";

/** The type of each field that `fields` has a value for, and of the next one. */
export function fieldTypes(evaluator: Evaluator, declared: Constructor, type: Data, fields: readonly Value[]): Value[] {
  return declared.fields
    .slice(0, fields.length + 1)
    .map((field, index) =>
      evaluator.evaluate(field.type, extendAll(undefined, [...type.args, ...fields.slice(0, index)])),
    );
}

/** `check.matcher`: the type of the arm for `declared`, which takes the fields where `goal` takes the scrutinee. */
export function armType(evaluator: Evaluator, declared: Constructor, type: Data, goal: FunctionType): Value {
  const after = (fields: readonly Value[], environment: Environment): Value => {
    if (fields.length === declared.fields.length) return goal.codomain(construct(declared.name, fields));
    const { binder, type: fieldType } = declared.fields[fields.length];
    const quantity = fieldQuantity(binder.quantity, goal.binder.quantity);
    return {
      kind: "functionType",
      binder: quantity === binder.quantity ? binder : { name: binder.name, quantity, span: binder.span },
      domain: evaluator.evaluate(fieldType, environment),
      codomain: (field) => after([...fields, field], extend(environment, field)),
    };
  };
  return after([], extendAll(undefined, type.args));
}

/** `check.field-quantity` */
function fieldQuantity(field: Quantity, scrutinee: Quantity): Quantity {
  if (field === "erased" || scrutinee === "erased") return "erased";
  return field === "reusable" || scrutinee === "reusable" ? "reusable" : "affine";
}
