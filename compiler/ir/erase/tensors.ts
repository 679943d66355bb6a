// The tensor package's primitives, as docs/kernels.md lists them. With the scalar ones alone, the rest of the package
// is compiled as it is written.

import type { Builder } from "../builder.js";
import { type Expression, type Func, newVariable, typeOf, type Variable } from "../expressions.js";
import type { Effect, Primitive } from "../primitives.js";
import { BUFFER, F32, NAT, type Type, UNKNOWN } from "../types.js";
import type { Natives } from "./eraser.js";

function inRuntime(name: string, types: readonly Type[], result: Type, effect: Effect): Primitive {
  const parameters = types.map((type) => ({ type }));
  return { name, typeParameters: [], parameters, result, effect, form: { kind: "runtime", module: "tensor", name } };
}

const arrow = (parameter: Type, result: Type): Type => ({ kind: "function", parameter, result });
const LIST = UNKNOWN;
const FOLD = [arrow(F32, arrow(F32, F32)), F32, LIST, NAT, NAT, BUFFER];

/** A lambda's effect is not counted where it is made, so `tabulate`, which calls one, has the strongest. */
export const tensorPrimitives = {
  pack: inRuntime("pack", [LIST], BUFFER, "pure"),
  unpack: inRuntime("unpack", [BUFFER], LIST, "pure"),
  get: inRuntime("get", [BUFFER, NAT], F32, "pure"),
  tabulate: inRuntime("tabulate", [NAT, arrow(NAT, F32)], BUFFER, "writes"),
};

/** These take lists where the runtime takes arrays. None outlives the passes in ../tensor, which plan their calls. */
const KERNELS = new Map([
  ["kernels:view", inRuntime("view", [LIST, LIST, BUFFER], BUFFER, "reads")],
  ["kernels:fold", inRuntime("fold", FOLD, BUFFER, "writes")],
  ["kernels:reduce", inRuntime("reduce", FOLD, BUFFER, "writes")],
  ["kernels:contract", inRuntime("contract", [LIST, NAT, LIST, BUFFER, LIST, BUFFER], BUFFER, "reads")],
  ["kernels:gather", inRuntime("gather", [NAT, LIST, BUFFER, NAT, BUFFER], BUFFER, "reads")],
  ["kernels:scatter_add", inRuntime("scatterAdd", [NAT, LIST, BUFFER, NAT, BUFFER], BUFFER, "reads")],
  ["kernels:concat", inRuntime("concat", [LIST, NAT, NAT, BUFFER, NAT, BUFFER], BUFFER, "reads")],
  ["kernels:windows", inRuntime("windows", [LIST, F32, BUFFER], BUFFER, "reads")],
  ["kernels:windows_add", inRuntime("windowsAdd", [LIST, BUFFER], BUFFER, "reads")],
]);

/** A `contract` whose second operand is a `windows`, which then need not be stored. Only fusion makes it. */
export const contractWindows = inRuntime(
  "contractWindows",
  [LIST, NAT, LIST, BUFFER, LIST, LIST, F32, BUFFER],
  BUFFER,
  "reads",
);

/** The primitives that make a buffer by a loop. */
export const loopPrimitives: ReadonlySet<Primitive> = new Set([tensorPrimitives.tabulate, ...KERNELS.values()]);

/** A closure that takes `parameters` one at a time, and then calls `callee` with `given` and them. */
function closureOver(build: Builder, callee: Func, given: Variable[], parameters: Variable[]): Expression {
  return parameters.reduceRight<Expression>(
    (body, parameter) => ({ kind: "lambda", span: build.span, parameter, result: typeOf(body), body }),
    build.call(callee, [...given, ...parameters]),
  );
}

export const scalarTensorNatives: Natives = ({ eraser, name, instance }) => {
  if (name === "buffer:get") return ({ build, args }) => build.generic(tensorPrimitives.get, [], args);
  if (name !== "buffer:tabulate" || instance === undefined) return undefined;
  const callee = eraser.templateArgument(instance, 1, 2);
  return ({ build, args }) => {
    const [count, environment] = [newVariable("", NAT), newVariable("", callee.parameters[0].type)];
    const element = closureOver(build, callee, [environment], [newVariable("position", NAT)]);
    return build.lets([count, environment], args, build.generic(tensorPrimitives.tabulate, [], [count, element]));
  };
};

export const tensorNatives: Natives = (request) => {
  const { eraser, name, instance } = request;
  const primitive = KERNELS.get(name ?? "");
  if (primitive === undefined) return scalarTensorNatives(request);
  if (instance === undefined) return ({ build, args }) => build.generic(primitive, [], args);
  const operator = eraser.templateArgument(instance, 0, 2);
  return ({ build, args }) => {
    const combine = closureOver(build, operator, [], [newVariable("total", F32), newVariable("term", F32)]);
    return build.generic(primitive, [], [combine, ...args]);
  };
};
