// Virtual values: making them, seeing through them, and at last writing their code.

import type { Span } from "../../source/source.js";
import { Builder } from "../builder.js";
import { equalType } from "../equality.js";
import {
  type Call,
  type Expression,
  isHole,
  type Lambda,
  newVariable,
  type Operation,
  typeOf,
} from "../expressions.js";
import { type DataType, fieldTypes, type Type, UNKNOWN, type Variant } from "../types.js";
import type { Anchor, Arrival, Flow, Merge } from "./flow.js";
import { isView } from "./folding.js";
import {
  type Atom,
  type Cell,
  type Closure,
  holdsClosure,
  isSame,
  isSingle,
  type Phi,
  type Scope,
  type Shared,
  type Sharing,
  typeOfValue,
  type Value,
  type Virtual,
  weightOf,
} from "./values.js";

/** A virtual value may be written on each of several paths, so a larger one is written at once. */
const HEAVIEST = 12;

export type Shape = Readonly<{ variant: Variant; parts: readonly Value[] }>;

export class Store {
  constructor(
    private readonly flow: Flow,
    private readonly writeLambda: (closure: Closure) => Lambda,
  ) {}

  closure(lambda: Lambda, scope: Scope): Closure {
    return { kind: "closure", ...this.virtual([], true, true), lambda, scope, isSpent: false };
  }

  shared(sharing: Sharing, parts: readonly Value[]): Shared {
    return { kind: "shared", ...this.virtual(parts, false, true), sharing, parts };
  }

  delay(model: Operation | Call, parts: readonly Value[]): Value {
    return this.limit({ kind: "delayed", ...this.virtual(parts, !isView(model)), holdsClosure: false, model, parts });
  }

  cell(variant: Variant, type: DataType, parts: readonly Value[], span: Span): Value {
    if (parts.length === 0) return this.flow.atom({ kind: "construct", span, variant, type, args: [] });
    // A cell with a hole will be written to, so nothing may be assumed of its fields.
    if (parts.some((part) => part.kind === "atom" && isHole(part.expression))) {
      return this.write({ kind: "construct", span, variant, type, args: this.expressions(parts) });
    }
    return (
      this.original(variant, type, parts) ??
      this.limit({ kind: "cell", ...this.virtual(parts), span, variant, type, parts })
    );
  }

  /** Goes on where the arrivals meet, and gives the values that they bring. */
  meet(anchor: Anchor, arrivals: readonly Arrival[], types: readonly Type[], name: string): readonly Value[] {
    const merge = this.flow.gather(
      anchor,
      arrivals.map(({ block }) => block),
      name,
    );
    if (merge === undefined) return arrivals[0]?.values ?? types.map((type) => this.flow.atom(newVariable("", type)));
    return types.map((type, index) =>
      this.phi(
        merge,
        type,
        arrivals.map(({ values }) => values[index]),
      ),
    );
  }

  /** The most that is known of a value on the current path. */
  resolve(value: Value): Value {
    if (value.kind === "atom") {
      const known = value.expression.kind === "variable" ? this.flow.recall(value) : undefined;
      return known?.kind === "atom" ? known : value;
    }
    if (value.kind !== "phi") return value;
    const given = this.flow.recall(value);
    if (given !== undefined) return this.resolve(given);
    const merge = this.flow.mergeOf(value);
    const merged = merge.values.get(value) ?? this.combine(merge, value);
    merge.values.set(value, merged);
    return merged === value ? value : this.resolve(merged);
  }

  /** The constructor and fields of a resolved value, if they are known. */
  shapeOf(value: Value): Shape | undefined {
    if (value.kind !== "atom") return value.kind === "cell" ? value : undefined;
    if (value.expression.kind === "construct") return { variant: value.expression.variant, parts: [] };
    const known = this.flow.recall(value);
    return known?.kind === "cell" ? known : undefined;
  }

  /** From here on, `whole` is known to be this cell. */
  learnShape(whole: Atom, variant: Variant, fields: readonly Atom[], span: Span): void {
    const type = typeOfValue(whole) as DataType;
    this.flow.learn(whole, { kind: "cell", ...this.virtual([]), span, variant, type, parts: fields });
  }

  /** What a phi is on each path into its merge. */
  alternatives(phi: Phi): Value[] {
    return this.flow.mergeOf(phi).sites.map((site) => this.flow.within(site, () => this.resolve(phi)));
  }

  /** The same value, in a form that may be used many times. */
  share(unresolved: Value, shareClosure: (closure: Closure) => Value = (closure) => this.hold(closure)): Value {
    if (!isSingle(unresolved)) return unresolved;
    const value = this.resolve(unresolved);
    if (!isSingle(value)) return value;
    if (value.kind === "closure") return shareClosure(value);
    if (value.kind === "atom" || value.kind === "phi" || (value.kind === "delayed" && !isView(value.model)))
      return this.hold(value);
    const parts = value.parts.map((part) => this.share(part, shareClosure));
    return { ...value, ...this.virtual(parts), holdsClosure: value.holdsClosure, name: value.name, parts };
  }

  /** Writes whatever code the value needs, and gives the atom that then holds it. */
  hold(unresolved: Value): Atom {
    const { flow } = this;
    const value = this.resolve(unresolved);
    if (value.kind === "atom") return value;
    if (value.kind === "phi") return this.addParameter(value);
    const home = value.kind === "shared" && value.parts.length === 0 ? value.sharing.home : flow.homeOf(value);
    return flow.within(home, () => {
      const held = flow.recall(value) ?? this.make(value);
      flow.learn(value, held);
      return held as Atom;
    });
  }

  expressions(values: readonly Value[]): Expression[] {
    return values.map((value) => this.hold(value).expression);
  }

  /** Evaluates an expression here. */
  write(expression: Exclude<Expression, { kind: "variable" }>, name = ""): Atom {
    const atom = this.flow.emit(newVariable(name, typeOf(expression)), expression, expression.span);
    if (expression.kind === "call") atom.givenBy = expression.callee;
    return atom;
  }

  private make(value: Exclude<Value, Atom | Phi>): Atom {
    switch (value.kind) {
      case "cell": {
        const { span, variant, type } = value;
        const fields = value.parts.map((part) => this.hold(part));
        const whole = this.write(
          { kind: "construct", span, variant, type, args: this.expressions(fields) },
          value.name,
        );
        this.learnShape(whole, variant, fields, span);
        return whole;
      }
      case "delayed":
        return this.write({ ...value.model, args: this.expressions(value.parts) }, value.name);
      case "closure":
        return this.write(this.writeLambda(value), value.name);
      case "shared": {
        const { closure, home } = value.sharing;
        const build = new Builder(closure.lambda.span);
        return value.parts.reduce<Atom>(
          (callee, part) => this.write(build.apply(callee.expression, this.hold(part).expression)),
          this.flow.within(home, () => this.hold(closure)),
        );
      }
    }
  }

  private virtual(parts: readonly Value[], isItselfSingle = false, isClosure = false): Virtual {
    return {
      born: this.flow.now(),

      weight: parts.reduce((sum, part) => sum + weightOf(part), 1),
      isSingle: isItselfSingle || parts.some(isSingle),
      holdsClosure: isClosure || parts.some(holdsClosure),
      name: "",
    };
  }

  private limit(value: Value): Value {
    return weightOf(value) > HEAVIEST ? this.hold(value) : value;
  }

  /** The value that these very fields were matched out of. Cells never change, so it serves again. */
  private original(variant: Variant, type: Type, parts: readonly Value[]): Value | undefined {
    const values = parts.map((part) => this.resolve(part));
    const owner = values.find(
      (value, index): value is Atom => value.kind === "atom" && value.owner?.fields[index] === value,
    )?.owner;
    if (owner === undefined) return this.originalOnEachPath(variant, type, parts);
    if (owner.variant !== variant || !equalType(typeOfValue(owner.whole), type)) return undefined;
    const isField = (value: Value, field: Atom): boolean => {
      const bare = this.shapeOf(value);
      return (
        isSame(value, this.resolve(field)) ||
        (bare?.parts.length === 0 && bare.variant === this.shapeOf(field)?.variant)
      );
    };
    return values.every((value, index) => isField(value, owner.fields[index])) ? owner.whole : undefined;
  }

  /** The same, where the fields have come through a merge, as they do into a row that several branches share. */
  private originalOnEachPath(variant: Variant, type: Type, parts: readonly Value[]): Value | undefined {
    const { flow } = this;
    const follow = (part: Value): Value => {
      const given = part.kind === "phi" ? flow.recall(part) : undefined;
      return given === undefined ? part : follow(given);
    };
    const values = parts.map(follow);
    const [merge, ...others] = values.flatMap((value) => (value.kind === "phi" ? [flow.mergeOf(value)] : []));
    if (merge === undefined || others.some((other) => other !== merge)) return undefined;
    if (values.some(({ kind }) => kind !== "phi" && kind !== "atom")) return undefined;
    const wholes: Value[] = [];
    for (const site of merge.sites) {
      const whole = flow.within(site, () => this.original(variant, type, values));
      if (whole === undefined) return undefined;
      wholes.push(whole);
    }
    return this.phi(merge, type, wholes);
  }

  private phi(merge: Merge, declared: Type, values: readonly Value[]): Phi {
    const { flow } = this;
    const first = typeOfValue(values[0]);
    const isTyped = declared.kind !== "unknown" || !values.every((value) => equalType(typeOfValue(value), first));
    const hasClosure = values.some(holdsClosure);
    const phi: Phi = {
      kind: "phi",
      ...this.virtual([], hasClosure, hasClosure),
      weight: values.reduce((most, value) => Math.max(most, weightOf(value)), 1),
      anchor: merge.anchor,
      type: isTyped ? declared : first,
    };
    for (const [index, site] of merge.sites.entries()) {
      flow.within(site, () => flow.learn(phi, hasClosure ? values[index] : this.share(values[index])));
    }
    return phi;
  }

  /** One value from before the paths parted is itself. Records not yet made are a record of phis. */
  private combine(merge: Merge, phi: Phi): Value {
    const values = merge.sites.map((site) => this.flow.within(site, () => this.resolve(phi)));
    const [first] = values;
    if (first.born < merge.anchor.born && values.every((value) => isSame(value, first))) return first;
    if (first.kind !== "cell" || first.variant.union.variants.length > 1) return phi;
    if (!values.every((value) => value.kind === "cell" && value.variant === first.variant)) return phi;
    const { variant, span } = first;
    const { union } = variant;
    const type: DataType =
      phi.type.kind === "data" ? phi.type : { kind: "data", union, args: union.typeParameters.map(() => UNKNOWN) };
    return this.flow.within(merge.block, () => {
      const parts = fieldTypes(variant, type).map((fieldType, index) =>
        this.phi(
          merge,
          fieldType,
          (values as Cell[]).map((cell) => cell.parts[index]),
        ),
      );
      return {
        kind: "cell",
        ...this.virtual(parts),
        born: merge.born,
        weight: phi.weight,
        name: phi.name,
        span,
        variant,
        type,
        parts,
      };
    });
  }

  private addParameter(phi: Phi): Atom {
    const merge = this.flow.mergeOf(phi);
    const parameter = newVariable(phi.name, phi.type);
    merge.label.parameters.push(parameter);
    for (const [index, site] of merge.sites.entries()) {
      merge.args[index].push(this.flow.within(site, () => this.hold(phi)).expression);
    }
    const atom: Atom = { kind: "atom", expression: parameter, born: merge.born };
    merge.values.set(phi, atom);
    return atom;
  }
}
