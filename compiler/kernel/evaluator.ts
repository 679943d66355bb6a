// From terms to values. Building a value reduces nothing (`fast.lazy`); reduction.ts does that on demand.
// An evaluator serves one declaration, because what is stuck for it may unfold for a later one (`red.available`).

import type { FunctionTypeTerm, Term } from "../core/terms.js";
import { Budget } from "./budget.js";
import type { Definition, Definitions } from "./definitions.js";
import { asConstruction, construct, numeral } from "./literals.js";
import { Machine } from "./reduction.js";
import {
  type Application,
  apply,
  type Call,
  callOf,
  type Environment,
  extend,
  extendAll,
  type FunctionType,
  GRADES,
  KINDS,
  knownWhnf,
  type Matcher,
  NOTHING,
  QUANT,
  REFL,
  type Redex,
  type Thunk,
  type Value,
  type Whnf,
} from "./values.js";

/** The levels of a term that are built at once. Deeper ones wait in thunks, so a huge term costs nothing unread. */
const EAGER_LEVELS = 4;
const LINKS_PER_STEP = 32;

export class Evaluator {
  /** Something was needed of a declaration that has an error, so a failure here may only follow from that. */
  hindered = false;
  /** The calls of defs without parameters, so that each is reduced once (`fast.share`). */
  private constants: Map<Definition, Call> | undefined;
  private machine: Machine | undefined;
  /** The branch that `expose` took for each applied matcher, which is likewise found once. */
  private branches: Map<Application, Value> | undefined;

  /** Bodies settled before the position `now` are available. */
  constructor(
    readonly definitions: Definitions,
    readonly now: number,
    readonly budget: Budget,
  ) {}

  /** The same view of the program, with a budget of its own. */
  fork(stepLimit: number): Evaluator {
    return new Evaluator(this.definitions, this.now, new Budget(stepLimit, this.budget.poll));
  }

  /** Lets go of what was kept for speed. After a long reduction, that can be most of the heap. */
  release(): void {
    this.constants = undefined;
    this.machine = undefined;
    this.branches = undefined;
  }

  whnf(value: Value): Whnf {
    const known = knownWhnf(value);
    if (known !== undefined) return known;
    this.machine ??= new Machine(this);
    return this.machine.reduce(value as Redex);
  }

  /** `red.available`: the tree that a call of `definition` unfolds to. */
  availableTree(definition: Definition): Term | undefined {
    if (definition.settledAt >= this.now) return undefined;
    if (!definition.failed) return definition.body?.tree;
    this.hindered = true;
    return undefined;
  }

  /** A value for a term that will probably never be looked at. */
  delay(term: Term, environment: Environment): Value {
    return this.evaluate(term, environment, 0);
  }

  evaluate(term: Term, environment: Environment, levels = EAGER_LEVELS): Value {
    const { kind } = term;
    if (kind === "variable") return this.lookUp(environment, term.index);
    this.budget.spend();
    if (kind === "global") return this.global(this.definitions.get(term.name));
    if (levels === 0) return thunk(term, environment);
    const inner = levels - 1;
    switch (kind) {
      case "call": {
        const { callee } = term;
        const args = this.evaluateAll(term.args, environment, inner);
        if (callee.kind !== "global") return apply(this.evaluate(callee, environment, levels), args);
        const definition = this.definitions.get(callee.name);
        return definition.plainType ? apply(definition.plainType, args) : callOf(definition, args);
      }
      case "constructor":
        if (term.fields.length === 0) return this.definitions.bareConstructor(term.name);
        return construct(term.name, this.evaluateAll(term.fields, environment, inner));
      case "datatype": {
        const args = this.evaluateAll(term.args, environment, inner);
        return { kind: "datatype", name: term.name, args, excluded: term.excluded };
      }
      case "functionType":
        return this.functionType(term, environment, inner);
      case "lambda":
        return { kind: "lambda", term, environment };
      case "matcher":
      case "emptyMatcher":
        return { kind: "matcher", term, environment };
      case "equation": {
        const left = this.evaluate(term.left, environment, inner);
        const right = this.evaluate(term.right, environment, inner);
        return { kind: "equation", left, right, type: this.evaluate(term.type, environment, inner) };
      }
      case "kind": {
        const grade = this.evaluate(term.grade, environment, inner);
        return grade.kind === "grade" ? KINDS[grade.grade] : { kind: "kind", grade };
      }
      case "meet": {
        const left = this.evaluate(term.left, environment, inner);
        return { kind: "meet", whnf: undefined, left, right: this.evaluate(term.right, environment, inner) };
      }
      case "rewrite":
        return {
          kind: "rewrite",
          whnf: undefined,
          evidence: this.delay(term.evidence, environment),
          term,
          environment,
        };
      case "annotation": {
        const value = this.evaluate(term.term, environment, inner);
        return {
          kind: "annotated",
          whnf: undefined,
          value,
          type: this.delay(term.type, environment),
          variable: undefined,
        };
      }
      case "let":
        return thunk(term, environment);
      case "nat":
        return numeral(term.value);
      case "u32":
      case "f32":
        return { kind, bits: term.bits };
      case "string":
        return { kind: "string", codes: term.codes, offset: 0 };
      case "grade":
        return GRADES[term.grade];
      case "quant":
        return QUANT;
      case "refl":
        return REFL;
      case "hole":
      case "strayMark":
        return { kind: "hole", name: term.name };
    }
  }

  evaluateAll(terms: readonly Term[], environment: Environment, levels = EAGER_LEVELS): readonly Value[] {
    // An array literal is much cheaper to make than an array whose length is a variable.
    if (terms.length === 0) return NOTHING;
    const first = this.evaluate(terms[0], environment, levels);
    if (terms.length === 1) return [first];
    const second = this.evaluate(terms[1], environment, levels);
    if (terms.length === 2) return [first, second];
    const values = [first, second, this.evaluate(terms[2], environment, levels)];
    for (let index = 3; index < terms.length; index++) values.push(this.evaluate(terms[index], environment, levels));
    return values;
  }

  /** Builds what a thunk holds. For a let, that is its body. */
  open(suspended: Thunk): Value {
    const { term, environment } = suspended;
    suspended.value ??=
      term.kind === "let"
        ? this.evaluate(term.body, extendAll(environment, this.evaluateAll(term.values, environment)))
        : this.evaluate(term, environment);
    return suspended.value;
  }

  /** `value` as the text that it stands for after `core.beta`. A thunk in the result is a let. */
  asWritten(start: Value): Value {
    for (let value = start; ; ) {
      if (value.kind === "thunk" && value.term.kind !== "let") value = this.open(value);
      if (value.kind !== "application") return value;
      const contracted = this.contract(this.asWritten(value.head), value.head, value.args);
      if (contracted === undefined) return value;
      value = contracted;
    }
  }

  /** `value` reduced with every def opaque: through lets, annotations, applied lambdas and matchers, and rewrites. */
  expose(start: Value): Value {
    for (let next: Value | undefined = start; ; ) {
      const value: Value = next;
      switch (value.kind) {
        case "thunk":
          next = this.open(value);
          break;
        case "annotated":
          next = value.value;
          break;
        case "rewrite":
          if (this.expose(value.evidence).kind !== "refl") return value;
          next = this.evaluate(value.term.body, value.environment);
          break;
        case "application": {
          const head = this.expose(value.head);
          next = head.kind === "matcher" ? this.branch(value, head) : this.contract(head, value.head, value.args);
          if (next === undefined) return head === value.head ? value : apply(head, value.args);
          break;
        }
        default:
          return value;
      }
    }
  }

  /** One unfolding of a def that matches nothing, and so is only another spelling of its body. */
  unfoldOnce({ definition, args }: Call): Value | undefined {
    const { abbreviates } = definition;
    if (abbreviates === undefined || args.length !== definition.arity || !this.availableTree(definition))
      return undefined;
    return this.evaluate(abbreviates, extendAll(undefined, args));
  }

  /** The next form of an application whose head `before` turned out to be `head`, if it has one. */
  private contract(head: Value, before: Value, args: readonly Value[]): Value | undefined {
    this.budget.spend(args.length);
    if (head.kind !== "lambda") return head === before ? undefined : apply(head, args);
    return apply(this.evaluate(head.term.body, extend(head.environment, args[0])), args.slice(1));
  }

  /** `red.match`, if the scrutinee shows a constructor with every def opaque. */
  private branch(application: Application, { term, environment }: Matcher): Value | undefined {
    this.budget.spend();
    const known = this.branches?.get(application);
    if (known !== undefined || term.kind === "emptyMatcher") return known;
    const { args } = application;
    const shown = asConstruction(this.expose(args[0]));
    if (shown === undefined) return undefined;
    let rest: Term = term;
    for (; rest.kind === "matcher" && rest.name !== shown.name; rest = rest.otherwise) this.budget.spend();
    if (rest.kind === "emptyMatcher") return undefined;
    const taken =
      rest.kind === "matcher"
        ? apply(this.evaluate(rest.arm, environment), [...shown.fields, ...args.slice(1)])
        : apply(this.evaluate(rest, environment), args);
    this.branches ??= new Map();
    this.branches.set(application, taken);
    return taken;
  }

  /** Apart from `evaluate`, which would otherwise allocate this closure's scope on every call. */
  private functionType(term: FunctionTypeTerm, environment: Environment, levels: number): FunctionType {
    const codomain = (argument: Value): Value => this.evaluate(term.codomain, extend(environment, argument));
    return {
      kind: "functionType",
      binder: term.binder,
      domain: this.evaluate(term.domain, environment, levels),
      codomain,
    };
  }

  private lookUp(environment: Environment, index: number): Value {
    if (index >= LINKS_PER_STEP) this.budget.spend(Math.floor(index / LINKS_PER_STEP));
    let cell = environment;
    for (let links = index; links > 0; links--) cell = cell?.parent;
    if (cell === undefined) throw new Error("a variable is out of scope");
    return cell.value;
  }

  private global(definition: Definition): Value {
    if (definition.plainType !== undefined) return definition.plainType;
    if (definition.arity > 0) return callOf(definition, NOTHING);
    this.constants ??= new Map();
    let constant = this.constants.get(definition);
    if (constant === undefined) {
      constant = callOf(definition, NOTHING);
      this.constants.set(definition, constant);
    }
    return constant;
  }
}

function thunk(term: Term, environment: Environment): Thunk {
  return { kind: "thunk", whnf: undefined, term, environment, value: undefined };
}
