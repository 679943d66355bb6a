// Conversion: whether two values are equal (≡), or a term of one type is accepted at the other (≤).
// Each comparison is a ladder, cheapest first: one object, known equal, spelled alike, and only then reduced.

import type { Binder, Term } from "../core/terms.js";
import { Endings, Equalities } from "./equalities.js";
import type { Evaluator } from "./evaluator.js";
import { asConstruction, successors } from "./literals.js";
import {
  type Application,
  apply,
  type Call,
  callOf,
  DATA,
  type Data,
  type Environment,
  isRedex,
  TYPE,
  type Value,
  type Variable,
  variable,
  type Whnf,
} from "./values.js";

/** "folded" is ≡ with every def opaque. It never unfolds inside itself: retrying at each level would be exponential. */
type Relation = "equal" | "fits" | "folded";

/** A comparison of fewer pairs than this is quicker to repeat than to remember. */
const WORTH_REMEMBERING = 12;

export class Conversion {
  private pairsCompared = 0;
  private equalities: Equalities | undefined;
  /** The last value that each was found to be spelled unlike, so that inner calls do not find it out again. */
  private unlike: Map<Value, Value> | undefined;
  /** The last type that each was found to fit. That goes one way, so it is no equality. */
  private fitting: Map<Value, Value> | undefined;
  /** Some of the tails that the folded comparisons under way have passed. Unfolding will ask about them again. */
  private readonly tails: [Value, Value][] = [];
  private endings: Endings | undefined;

  constructor(private readonly evaluator: Evaluator) {}

  equal(a: Value, b: Value): boolean {
    return this.compare(a, b, "equal");
  }

  fits(a: Value, b: Value): boolean {
    return (a === DATA && b === TYPE) || this.compare(a, b, "fits");
  }

  private compare(a: Value, b: Value, relation: Relation): boolean {
    if (a === b || this.equalities?.has(a, b)) return true;
    if (relation === "folded" && this.unlike?.get(a) === b) return false;
    if (relation === "fits" && this.fitting?.get(a) === b) return true;
    const start = this.pairsCompared;
    const outerTails = this.tails.length;
    const holds = this.compareSpines(a, b, relation);
    if (this.pairsCompared - start < WORTH_REMEMBERING) return holds;
    this.remember(a, b, relation, holds);
    if (this.tails.length > outerTails) {
      for (const [x, y] of this.tails.splice(outerTails)) this.remember(x, y, relation, holds);
    }
    return holds;
  }

  private remember(a: Value, b: Value, relation: Relation, holds: boolean): void {
    if (holds && relation === "fits") {
      this.fitting ??= new Map();
      this.fitting.set(a, b);
    } else if (holds) {
      this.equalities ??= new Equalities();
      this.equalities.add(a, b);
    } else if (relation === "folded") {
      this.unlike ??= new Map();
      this.unlike.set(a, b);
    }
  }

  /** Follows the last fields of constructors in a loop, so that a long list or number needs no deep recursion. */
  private compareSpines(left: Value, right: Value, outermost: Relation): boolean {
    const { evaluator } = this;
    const inner = outermost === "fits" ? "equal" : outermost;
    for (let a = left, b = right, relation = outermost, links = 1; ; relation = inner, links++) {
      evaluator.budget.spend();
      this.pairsCompared++;
      if (isRedex(a) && isRedex(b)) {
        const settled = settledByReductions(a.whnf, b.whnf);
        if (settled !== undefined) return settled;
        if (relation !== "folded" && this.spelledAlike(a, b)) return true;
      }
      const x = relation === "folded" ? evaluator.expose(a) : evaluator.whnf(a);
      const y = relation === "folded" ? evaluator.expose(b) : evaluator.whnf(b);
      if (x === y) return true;
      const { kind: xKind } = x;
      const { kind: yKind } = y;
      if (xKind === "nat" && yKind === "nat") {
        // `fast.literal`
        const shared = Math.min(x.count, y.count);
        if (shared === 0) return x.count === y.count;
        a = successors(x.count - shared, x.base);
        b = successors(y.count - shared, y.base);
      } else {
        // `conv.congruence`, and `conv.literal` against a constructor
        const xs = xKind === "constructor" || yKind === "constructor" ? asConstruction(x) : undefined;
        const ys = xs && asConstruction(y);
        if (xs === undefined || ys === undefined) return this.compareHeads(x, y, relation, inner);
        const last = xs.fields.length - 1;
        if (xs.name !== ys.name || xs.fields.length !== ys.fields.length) return false;
        if (last < 0) return true;
        for (let index = 0; index < last; index++) {
          if (!this.compare(xs.fields[index], ys.fields[index], inner)) return false;
        }
        a = xs.fields[last];
        b = ys.fields[last];
      }
      if (a === b || this.equalities?.has(a, b)) return true;
      if (relation !== "folded") continue;
      if (this.unlike?.get(a) === b) return false;
      if (links % WORTH_REMEMBERING === 0) this.tails.push([a, b]);
    }
  }

  /** `fast.folded`: whether two redexes are equal unreduced, also once defs that merely abbreviate are written out. */
  private spelledAlike(a: Value, b: Value): boolean {
    const { evaluator } = this;
    for (let x = evaluator.expose(a), y = evaluator.expose(b); ; ) {
      const f = x.kind === "call" ? x : undefined;
      const g = y.kind === "call" ? y : undefined;
      if ((f === undefined && !isRedex(x)) || (g === undefined && !isRedex(y))) return false;
      const sameHead = f && g ? f.definition === g.definition : x.kind === y.kind;
      if (sameHead && this.compare(x, y, "folded")) return true;
      // The later def goes first, as only it can be written with the other.
      const yIsLater = f && g && g.definition.settledAt > f.definition.settledAt;
      const nextX = f && evaluator.unfoldOnce(f);
      const nextY = g && (yIsLater || nextX === undefined) ? evaluator.unfoldOnce(g) : undefined;
      if (nextY !== undefined) y = evaluator.expose(nextY);
      else if (nextX !== undefined) x = evaluator.expose(nextX);
      else return false;
    }
  }

  /** The table of conversion, but for constructors. Parts that must be equal under any relation use `inner`. */
  private compareHeads(x: Value, y: Value, relation: Relation, inner: Relation): boolean {
    // `conv.eta`
    if (x.kind === "lambda") return this.compareApplied(x, y, [fresh(x.term.binder)], relation);
    if (y.kind === "lambda") return this.compareApplied(x, y, [fresh(y.term.binder)], relation);
    switch (x.kind) {
      case "call":
      case "application":
        return (y.kind === "call" || y.kind === "application") && this.compareCalls(x, y, relation, inner);
      case "datatype":
        // `conv.datatype`
        if (y.kind !== "datatype" || x.name !== y.name) return false;
        return exclusionsAgree(x, y, relation) && this.compareAll(x.args, y.args, inner);
      case "functionType": {
        // `conv.function`
        if (y.kind !== "functionType" || x.binder.quantity !== y.binder.quantity) return false;
        const argument = fresh(x.binder);
        return (
          this.compare(y.domain, x.domain, relation) &&
          this.compare(x.codomain(argument), y.codomain(argument), relation)
        );
      }
      case "kind":
        return (
          y.kind === "kind" &&
          (relation === "fits" ? this.gradeFits(x.grade, y.grade) : this.compare(x.grade, y.grade, inner))
        );
      case "equation":
        return y.kind === "equation" && this.compareAll([x.left, x.right, x.type], [y.left, y.right, y.type], inner);
      case "meet":
        return y.kind === "meet" && this.compareAll([x.left, x.right], [y.left, y.right], inner);
      case "rewrite":
        return (
          y.kind === "rewrite" &&
          this.compare(x.evidence, y.evidence, inner) &&
          this.compareTerms(
            [x.term.motive, x.term.body],
            x.environment,
            [y.term.motive, y.term.body],
            y.environment,
            inner,
          )
        );
      case "matcher": {
        if (y.kind !== "matcher") return false;
        const [m, n] = [x.term, y.term];
        if (m.kind === "emptyMatcher" || n.kind === "emptyMatcher") return m.kind === n.kind;
        return (
          m.name === n.name &&
          this.compareTerms([m.arm, m.otherwise], x.environment, [n.arm, n.otherwise], y.environment, inner)
        );
      }
      case "u32":
      case "f32":
        return y.kind === x.kind && x.bits === y.bits;
      case "string":
        this.endings ??= new Endings();
        return y.kind === "string" && this.endings.sameText(x, y);
      case "grade":
        return y.kind === "grade" && x.grade === y.grade;
      case "hole":
        return y.kind === "hole" && x.name === y.name;
      case "quant":
      case "refl":
        return y.kind === x.kind;
      default:
        // `conv.variable`: two variables are equal only as one object.
        return false;
    }
  }

  private compareCalls(x: Call | Application, y: Call | Application, relation: Relation, inner: Relation): boolean {
    if (x.kind === "call" && y.kind === "call") {
      const { definition } = x;
      // Up to the arity, the head of a call is a partial call, which only its arguments can tell from another.
      if (definition === y.definition && (inner === "folded" || x.args.length <= definition.arity)) {
        if (x.args.length === y.args.length) return this.compareAll(x.args, y.args, inner);
      }
      if (inner === "folded") return false;
      if (x.args.length === 0 && y.args.length === 0) return this.compareGlobals(x, y, relation);
    }
    if (x.args.length === 0 || y.args.length === 0) return false;
    // `conv.apply`
    const f = withoutLastArgument(x);
    const g = withoutLastArgument(y);
    const bothBare = f.kind === "call" && g.kind === "call" && f.args.length === 0 && g.args.length === 0;
    const headsAgree = bothBare ? f.definition === g.definition : this.compare(f, g, inner);
    return headsAgree && this.compare(x.args[x.args.length - 1], y.args[y.args.length - 1], inner);
  }

  /** `conv.global`, for two different names. */
  private compareGlobals(x: Call, y: Call, relation: Relation): boolean {
    const { declaration, arity } = x.definition.arity > y.definition.arity ? x.definition : y.definition;
    if (declaration === undefined || arity === 0) return false;
    const binder: Binder = { name: "_", quantity: "affine", span: declaration.nameSpan };
    return this.compareApplied(
      x,
      y,
      Array.from({ length: arity }, () => fresh(binder)),
      relation,
    );
  }

  /** `conv.kind-order` */
  private gradeFits(lower: Value, upper: Value): boolean {
    this.evaluator.budget.spend();
    const g = this.evaluator.whnf(lower);
    const h = this.evaluator.whnf(upper);
    if ((g.kind === "grade" && g.grade === 2) || (h.kind === "grade" && h.grade !== 2)) return true;
    if (g.kind === "meet") return this.gradeFits(g.left, h) && this.gradeFits(g.right, h);
    if (h.kind === "meet") return this.gradeFits(g, h.left) || this.gradeFits(g, h.right);
    return this.equal(g, h);
  }

  private compareApplied(x: Value, y: Value, args: readonly Value[], relation: Relation): boolean {
    return this.compare(apply(x, args), apply(y, args), relation);
  }

  private compareTerms(xs: Term[], inX: Environment, ys: Term[], inY: Environment, relation: Relation): boolean {
    return this.compareAll(this.evaluator.evaluateAll(xs, inX, 0), this.evaluator.evaluateAll(ys, inY, 0), relation);
  }

  private compareAll(xs: readonly Value[], ys: readonly Value[], relation: Relation): boolean {
    if (xs.length !== ys.length) return false;
    for (let index = 0; index < xs.length; index++) if (!this.compare(xs[index], ys[index], relation)) return false;
    return true;
  }
}

/** Whether two redexes are equal, if the normal forms that they are known to have show it at a glance. */
function settledByReductions(x: Whnf | undefined, y: Whnf | undefined): boolean | undefined {
  if (x === undefined || y === undefined) return undefined;
  if (x === y) return true;
  return x.kind === "constructor" && y.kind === "constructor" && x.name !== y.name ? false : undefined;
}

function fresh(binder: Binder): Variable {
  return variable(binder, -1);
}

function exclusionsAgree(x: Data, y: Data, relation: Relation): boolean {
  if (relation !== "fits" && x.excluded.length !== y.excluded.length) return false;
  return y.excluded.length === 0 || y.excluded.every((name) => x.excluded.includes(name));
}

function withoutLastArgument(value: Call | Application): Value {
  const args = value.args.slice(0, -1);
  return value.kind === "call" ? callOf(value.definition, args) : apply(value.head, args);
}
