// The exports of an entry file. One that only needs its arguments checked does so at its own start. One that is also
// called from inside, or that converts what it takes or gives, gets a wrapper, so that inner calls pay nothing.

import type { Def, Law } from "../../core/declarations.js";
import { type Expression, type Func, type IrProgram, newVariable, type Variable } from "../../ir/expressions.js";
import { isBuffer, mentions } from "../../ir/mentions.js";
import { NAT, type Type } from "../../ir/types.js";
import type { Program } from "../../program/program.js";
import { ownType } from "../body/expressions.js";
import { contains } from "../body/usage.js";
import { commentAbove } from "../comments.js";
import type { Export } from "../entry.js";
import { exportedName } from "../names.js";
import { isSameType } from "../types.js";
import { contractOf } from "./contract.js";
import { Crossing } from "./crossing.js";
import { Glue } from "./glue.js";
import { publicType } from "./public-types.js";
import type { Site } from "./site.js";
import type { Sizes } from "./sizes.js";
import { survey } from "./survey.js";
import { readErased } from "./tensors.js";

/** `losesShape` says that it returns a tensor whose shape its arguments do not give. */
type Written = Export & Readonly<{ declaration: Def | Law; losesShape: boolean }>;

/** Nothing in a value of these types could hide a buffer from the runtime. */
const hidesValues = ({ kind }: Type): boolean => ["function", "io", "handle", "unknown"].includes(kind);

export function writeExports(program: Program, ir: IrProgram, sizes: Sizes, declarations: readonly (Def | Law)[]) {
  const { hazards, called, usingBuffers } = survey(ir.functions);
  const crossing = new Crossing(sizes, hazards);

  const exportOf = (declaration: Def | Law): Written => {
    const func = ir.roots.get(declaration) as Func;
    const name = exportedName(declaration.name.text);
    const arity = program.book.body(declaration.name)?.arity ?? 0;
    const opened = sizes.open(sizes.typeOf(declaration), arity);
    const live = opened.parameters.filter(({ binder }) => binder.quantity !== "erased");
    const signature = [func.result, ...func.parameters.map(({ type }) => type)];
    const glue = new Glue(func.span);
    const isRegion = !mentions(signature, hidesValues);
    const site: Site = {
      glue,
      declaration,
      isInbound: true,
      isRegion,
      isShallow: true,
      depth: 0,
      callee: glue.text(name),
      pathStart: undefined,
      path: "",
    };
    crossing.startSignature();

    const given = func.parameters.map((parameter, index) => {
      parameter.name ||= live[index].binder.name;
      return mentions([parameter.type], isBuffer) ? newVariable(parameter.name, publicType(parameter.type)) : parameter;
    });
    const holders = live.map(({ type }, index) => [given[index], type] as const);
    const erased = opened.parameters.filter((parameter) => !live.includes(parameter));
    const lets = erased.map((each) => readErased(sizes, site, each, holders)).filter((read) => read !== undefined);
    const checks = new Map<Variable, Expression>();
    const args = func.parameters.map(({ type }, index): Expression => {
      const parameter = given[index];
      const here = { ...site, path: parameter.name };
      const value = crossing.cross(here, parameter, live[index].type, type);
      const isTagged = type.kind === "data" && (value === parameter || value.kind === "construct");
      if (isTagged && (type.union.variants.length > 1 || type.union.variants[0]?.fields.length > 0)) {
        checks.set(parameter, crossing.checkTag(here, parameter, type.union));
      }
      const staysPut =
        isSameType(ownType(value), parameter.type) &&
        isSameType(type, parameter.type) &&
        !contains(value, ({ kind }) => kind === "lambda");
      if (value !== parameter && staysPut && (lets.length === 0 || type.kind !== "data")) checks.set(parameter, value);
      if (value === parameter || checks.get(parameter) === value) {
        sizes.known.set(live[index].value, parameter);
        return parameter;
      }
      const held = newVariable(`${parameter.name}${mentions([type], isBuffer) ? "Bare" : "Checked"}`, type);
      sizes.known.set(live[index].value, held);
      lets.push([held, value]);
      return held;
    });

    let call: Expression = { kind: "call", span: func.span, callee: func, typeArguments: func.typeParameters, args };
    if (isRegion && usingBuffers.has(func)) {
      const region = newVariable("region", NAT);
      lets.push([region, glue.call("tensor", "enterRegion", [], NAT)]);
      call = glue.call("tensor", "leaveRegion", [region, call], func.result);
    }
    const shapesLost = sizes.unknownShapes;
    const outbound = { ...site, isInbound: false, path: "the result" };
    const result = glue.once("result", call, func.result, (held) =>
      crossing.cross(outbound, held, opened.result, func.result),
    );
    const losesShape = sizes.unknownShapes > shapesLost;

    const comment = [...commentAbove(declaration.span), ...contractOf(sizes, declaration, opened.parameters, func)];
    const common = { name, declaration, comment, losesShape };
    const needsWrapper = lets.length > 0 || result !== call || mentions(signature, isBuffer);
    if (!needsWrapper && (checks.size === 0 || !called.has(func))) return { ...common, func, checks };
    const body = lets.reduceRight((rest, [held, value]) => glue.let(held, value, rest), result);
    const wrapper: Func = {
      ...func,
      parameters: given,
      result: publicType(func.result, !losesShape),
      body,
      isGenerator: false,
    };
    return { ...common, func: wrapper, checks };
  };

  const exports = declarations.map(exportOf);
  crossing.helpers.finish(exports.flatMap(({ func, checks }) => [func.body, ...checks.values()]));
  return exports;
}
