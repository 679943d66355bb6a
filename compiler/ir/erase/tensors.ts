// The tensor package's scalar primitives. With these alone, the rest of the package is compiled as it is written.

import { type Expression, newVariable } from "../expressions.js";
import type { Effect, Primitive } from "../primitives.js";
import { BUFFER, F32, NAT, type Type, UNKNOWN } from "../types.js";
import type { Natives } from "./eraser.js";

function scalar(name: string, types: readonly Type[], result: Type, effect: Effect): Primitive {
  const parameters = types.map((type) => ({ type }));
  return { name, typeParameters: [], parameters, result, effect, form: { kind: "runtime", module: "tensor", name } };
}

/** A lambda's effect is not counted where it is made, so `tabulate`, which calls one, has the strongest. */
export const tensorPrimitives = {
  pack: scalar("pack", [UNKNOWN], BUFFER, "pure"),
  unpack: scalar("unpack", [BUFFER], UNKNOWN, "pure"),
  get: scalar("get", [BUFFER, NAT], F32, "pure"),
  tabulate: scalar("tabulate", [NAT, { kind: "function", parameter: NAT, result: F32 }], BUFFER, "writes"),
};

export const scalarTensorNatives: Natives = ({ eraser, name, instance }) => {
  if (name === "buffer:get") return ({ build, args }) => build.generic(tensorPrimitives.get, [], args);
  if (name !== "buffer:tabulate" || instance === undefined) return undefined;
  const callee = eraser.templateArgument(instance, 1, 2);
  return ({ build, args: [count, environment] }) => {
    const { span } = build;
    const variables = [newVariable("", NAT), newVariable("", callee.parameters[0].type)];
    const parameter = newVariable("position", NAT);
    const body: Expression = { kind: "call", span, callee, typeArguments: [], args: [variables[1], parameter] };
    const element: Expression = { kind: "lambda", span, parameter, result: F32, body };
    return build.lets(
      variables,
      [count, environment],
      build.generic(tensorPrimitives.tabulate, [], [variables[0], element]),
    );
  };
};
