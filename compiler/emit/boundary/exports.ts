// The exports of an entry file. One that only needs its arguments checked does so at its own start. One that is also
// called from inside, or that converts what it takes or gives, gets a wrapper, so that inner calls pay nothing.

import type { Def, Law } from "../../core/declarations.js";
import { type Expression, type Func, type IrProgram, newVariable, type Variable } from "../../ir/expressions.js";
import { isBuffer } from "../../ir/mentions.js";
import { NAT, type Type } from "../../ir/types.js";
import type { Value } from "../../kernel/values.js";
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
import { refine, refinedMentions } from "./records.js";
import type { Site } from "./site.js";
import type { Opened, Sizes } from "./sizes.js";
import { type Survey, survey } from "./survey.js";
import { readErased } from "./tensors.js";

/** `losesShape` says that it returns a tensor whose shape its arguments do not give. */
export type WrittenExport = Export & Readonly<{ declaration: Def | Law; losesShape: boolean }>;

export function writeExports(
  program: Program,
  ir: IrProgram,
  sizes: Sizes,
  declarations: readonly (Def | Law)[],
): WrittenExport[] {
  const facts = survey(program, ir.functions);
  const crossing = new Crossing(sizes, facts.hazards);
  const exports = declarations.map((declaration) => {
    const arity = program.book.body(declaration.name)?.arity ?? 0;
    return new Wrapper(crossing, facts, declaration, arity, ir.roots.get(declaration) as Func).write();
  });
  crossing.helpers.finish(exports.flatMap(({ func, checks }) => [func.body, ...checks.values()]));
  return exports;
}

/** A value of such a type could hide a buffer from the runtime. */
const hidesValues = ({ kind }: Type): boolean => ["function", "io", "handle", "unknown"].includes(kind);

const holdsTensors = (type: Type): boolean => refinedMentions(type, isBuffer);

/** What stands round one def. Its checks come first, then its constants, then the call. */
class Wrapper {
  private readonly checks = new Map<Variable, Expression>();
  private readonly constants: (readonly [Variable, Expression])[] = [];
  /** The parameters accepted so far that are arrays. */
  private readonly arrays: Variable[] = [];
  private readonly opened: Readonly<{ parameters: readonly Opened[]; result: Value }>;
  private readonly live: readonly Opened[];
  /** The types of the result and then the parameters, with their records refined. */
  private readonly signature: readonly Type[];
  private readonly name: string;
  private readonly site: Site;

  constructor(
    private readonly crossing: Crossing,
    private readonly facts: Survey,
    private readonly declaration: Def | Law,
    arity: number,
    private readonly func: Func,
  ) {
    this.name = exportedName(declaration.name.text);
    const { sizes } = crossing;
    this.opened = sizes.open(sizes.typeOf(declaration), arity);
    this.live = this.opened.parameters.filter(({ binder }) => binder.quantity !== "erased");
    const parameters = func.parameters.map(({ type }, index) => refine(sizes, this.live[index].type, type));
    this.signature = [refine(sizes, this.opened.result, func.result), ...parameters];
    const glue = new Glue(func.span);
    this.site = {
      glue,
      declaration,
      isInbound: true,
      isRegion: !this.signature.some((type) => refinedMentions(type, hidesValues)),
      isShallow: true,
      depth: 0,
      callee: glue.text(this.name),
      pathStart: undefined,
      path: "",
    };
    crossing.startSignature();
  }

  write(): WrittenExport {
    const { crossing, declaration, func, site, checks, constants, name, opened, live, signature } = this;
    const { sizes } = crossing;
    const given = func.parameters.map((parameter, index) => {
      parameter.name ||= live[index].binder.name;
      const type = signature[index + 1];
      return holdsTensors(type) ? newVariable(parameter.name, publicType(type)) : parameter;
    });
    const holders = live.map(({ type }, index) => [given[index], type] as const);
    for (const erased of opened.parameters.filter((parameter) => !live.includes(parameter))) {
      const read = readErased(sizes, site, erased, holders);
      if (read !== undefined) constants.push(read);
    }
    const call = this.call(func.parameters.map(({ type }, index) => this.accept(given[index], live[index], type)));

    const shapesLost = sizes.unknownShapes;
    const outbound = { ...site, isInbound: false, path: "the result" };
    const deliver = (held: Variable): Expression => crossing.cross(outbound, held, opened.result, func.result);
    const delivered = site.glue.once("result", call, func.result, deliver);
    const losesShape = sizes.unknownShapes > shapesLost;

    const comment = [...commentAbove(declaration.span), ...contractOf(sizes, declaration, opened.parameters, func)];
    const common = { name, declaration, checks, comment, losesShape };
    const converts = constants.length > 0 || delivered !== call || signature.some(holdsTensors);
    if (!converts && (checks.size === 0 || !this.facts.called.has(func))) return { ...common, func };
    const body = constants.reduceRight((rest, [held, value]) => site.glue.let(held, value, rest), delivered);
    const result = publicType(signature[0], !losesShape);
    return { ...common, func: { ...func, parameters: given, result, body, isGenerator: false } };
  }

  /** The variable that holds an argument once it is checked, and is of the type `bare`. */
  private accept(parameter: Variable, declared: Opened, bare: Type): Variable {
    const { crossing } = this;
    const site = { ...this.site, path: parameter.name };
    const value = this.unshared(parameter, crossing.cross(site, parameter, declared.type, bare), bare);
    if (value.kind === "construct") this.checks.set(parameter, crossing.checkTag(site, parameter, value.variant.union));
    let held = parameter;
    if (value !== parameter && this.mayOverwrite(parameter, value, bare)) this.checks.set(parameter, value);
    else if (value !== parameter) {
      held = newVariable(`${parameter.name}${holdsTensors(parameter.type) ? "Bare" : "Checked"}`, bare);
      this.constants.push([held, value]);
    }
    crossing.sizes.known.set(declared.value, held);
    return held;
  }

  /** A caller may give one array for two parameters. */
  private unshared(parameter: Variable, checked: Expression, bare: Type): Expression {
    const { arrays, site } = this;
    if (bare.kind !== "array") return checked;
    const others = arrays.slice(0, arrays.push(parameter) - 1);
    return others.length === 0 ? checked : site.glue.call("core", "unshared", [[checked, bare], ...others], bare);
  }

  /** A lambda would go on reading the parameter. Checks come before the constants, any of which a helper may read. */
  private mayOverwrite(parameter: Variable, value: Expression, bare: Type): boolean {
    const mayReadConstant = (node: Expression): boolean =>
      this.constants.some(([held]) => node === held || node.kind === "call");
    return (
      isSameType(ownType(value), parameter.type) &&
      isSameType(bare, parameter.type) &&
      !contains(value, (node) => node.kind === "lambda" || mayReadConstant(node))
    );
  }

  /** In a region, the buffers that the call makes and does not return are freed when it ends. */
  private call(args: readonly Expression[]): Expression {
    const { func } = this;
    const { glue, isRegion } = this.site;
    const call: Expression = { kind: "call", span: func.span, callee: func, typeArguments: func.typeParameters, args };
    if (!isRegion || !this.facts.usingBuffers.has(func)) return call;
    const region = newVariable("region", NAT);
    this.constants.push([region, glue.call("tensor", "enterRegion", [], NAT)]);
    return glue.call("tensor", "leaveRegion", [region, call], func.result);
  }
}
