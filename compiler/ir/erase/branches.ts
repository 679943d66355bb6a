// From a graph of decisions to an expression. What several branches reach is written once, as a join point.

import { literalNames, type Name, root } from "../../core/names.js";
import { Builder } from "../builder.js";
import { type Arm, type Expression, type Label, newVariable, typeOf, type Variable } from "../expressions.js";
import { fieldTypes, STRING, type Type, UNKNOWN, type Variant } from "../types.js";
import { type Decision, type Row, successorsOf } from "./decisions.js";
import type { Place } from "./places.js";

type Split = Extract<Decision, { kind: "split" }>;

export function writeBranches(start: Decision): Expression {
  return new Branches().write(start);
}

class Branches {
  private readonly references = new Map<Decision | Row, number>();
  private readonly labels = new Map<Decision | Row, Label>();
  private readonly variables = new Map<Place, Variable>();
  /** Each may jump to those before it. */
  private readonly joins: { label: Label; handler: Expression }[] = [];

  write(start: Decision): Expression {
    this.count(start);
    const { span } = start;
    const body = this.reach(start);
    return this.joins.reduceRight<Expression>((inner, join) => ({ kind: "join", span, ...join, body: inner }), body);
  }

  private count(decision: Decision): void {
    const key = decision.kind === "row" ? decision.row : decision;
    const before = this.references.get(key) ?? 0;
    this.references.set(key, before + 1);
    if (before === 0) for (const next of successorsOf(decision)) this.count(next);
  }

  private read(build: Builder, place: Place): Expression {
    const { anchor } = place;
    const variable = anchor.origin.kind === "argument" ? anchor.origin.variable : this.variables.get(anchor);
    return place.read(build, variable as Variable);
  }

  private bind(place: Place, type: Type): Variable {
    const variable = newVariable(place.name, type);
    this.variables.set(place, variable);
    return variable;
  }

  private reach(decision: Decision): Expression {
    const { span } = decision;
    const build = new Builder(span);
    if (decision.kind === "row") {
      const { row } = decision;
      const args = decision.places.map((place) => this.read(build, place));
      if (this.references.get(row) === 1) return build.lets(row.parameters, args, row.body);
      for (const [index, { name }] of decision.places.entries()) row.parameters[index].name ||= name;
      return { kind: "jump", span, label: this.labels.get(row) ?? this.share(row, row.parameters, row.body), args };
    }
    if (this.references.get(decision) === 1) return this.test(decision);
    const needs = [...decision.needs];
    const args = needs.map((place) => this.variables.get(place) as Variable);
    let label = this.labels.get(decision);
    if (label === undefined) {
      const parameters = needs.map((place, index) => this.bind(place, args[index].type));
      label = this.share(decision, parameters, this.test(decision));
      for (const [index, place] of needs.entries()) this.variables.set(place, args[index]);
    }
    return { kind: "jump", span, label, args };
  }

  private share(key: Decision | Row, parameters: readonly Variable[], handler: Expression): Label {
    const label: Label = { name: "fallback", parameters };
    this.labels.set(key, label);
    this.joins.push({ label, handler });
    return label;
  }

  private test(decision: Exclude<Decision, { kind: "row" }>): Expression {
    const { span } = decision;
    const build = new Builder(span);
    return build.bind(this.read(build, decision.place), (value) => {
      if (decision.kind === "split") return this.split(build, decision, value);
      const { type } = decision;
      const cases = decision.choices.map(({ constant, next }) => ({ value: constant, body: this.reach(next) }));
      const otherwise = this.reach(decision.otherwise);
      if (type !== "string" && cases.length > 2) {
        const numbered = cases.map(({ value, body }) => ({ value: value as number, body }));
        return { kind: "switch", span, scrutinee: value, cases: numbered, otherwise };
      }
      const equals = ({ nat: "Nat.is_eq", u32: "U32.is_eq", string: "String.eq" } as const)[type];
      const isCase = (constant: number | readonly number[]): Expression =>
        build.op(equals, value, build.literal({ kind: type }, constant));
      return cases.reduceRight((rest, { value, body }) => build.if(isCase(value), body, rest), otherwise);
    });
  }

  private split(build: Builder, decision: Split, value: Variable): Expression {
    const { place, representation, arms, otherwise } = decision;
    /** The branch for one constructor, whose fields are computed by `parts`. */
    const branch = (name: Name, parts: readonly (Expression | undefined)[] = []): Expression | undefined => {
      const next = arms.get(name);
      if (next === undefined) return otherwise && this.reach(otherwise);
      const bound = parts.flatMap((part, index) => (part ? [{ part, field: place.fields(name)[index] as Place }] : []));
      const variables = bound.map(({ part, field }) => this.bind(field, typeOf(part)));
      const values = bound.map(({ part }) => part);
      return build.lets(variables, values, this.reach(next));
    };
    const either = (condition: Expression, yes: Expression | undefined, no: Expression | undefined): Expression =>
      yes && no ? build.if(condition, yes, no) : ((yes ?? no) as Expression);
    switch (representation.kind) {
      case "union":
        return this.match(decision, value, representation.union.variants);
      case "string": {
        const tail = build.op("slice", value, build.op("codeWidth", build.op("codeAt", value, build.nat(0))));
        const isEmpty = build.op("String.eq", value, build.literal(STRING, []));
        return either(isEmpty, branch(literalNames.SNil), branch(literalNames.SCon, [undefined, tail]));
      }
      case "array": {
        const leaf = branch(root.name("ALeaf"), [build.op("read", value, build.u32(0))]);
        const node = branch(root.name("ANode"), [build.op("lowHalf", value), build.op("highHalf", value)]);
        return either(build.op("U32.is_eq", build.op("length", value), build.u32(1)), leaf, node);
      }
      default:
        return either(value, branch(literalNames.True), branch(literalNames.False));
    }
  }

  private match(decision: Split, scrutinee: Variable, variants: readonly Variant[]): Expression {
    const { span, place } = decision;
    const variantNamed = new Map(variants.map((variant) => [variant.declaration.name, variant]));
    const arms = [...decision.arms].map(([name, next]): Arm => {
      const variant = variantNamed.get(name) as Variant;
      const types = fieldTypes(variant, scrutinee.type);
      const places = place.fields(name).filter((field) => field !== undefined);
      const fields = places.map((field, index) => this.bind(field, types[index] ?? UNKNOWN));
      return { variant, fields, body: this.reach(next) };
    });
    return { kind: "match", span, scrutinee, arms, otherwise: decision.otherwise && this.reach(decision.otherwise) };
  }
}
