// The state of one check: what is being checked, and what it has used, mentioned and got wrong so far.

import type { Name } from "../core/names.js";
import type { Binder, Quantity, Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import { Conversion } from "./conversion.js";
import type { Definition } from "./definitions.js";
import type { Step } from "./descent.js";
import type { Evaluator } from "./evaluator.js";
import type { Observer } from "./observer.js";
import { type Fault, type KernelProblem, Rejection } from "./problems.js";
import { Substitution } from "./substitution.js";
import type { Instance } from "./templates.js";
import { Usage } from "./usage.js";
import { type Context, depthOf, type Local, type Value, variable } from "./values.js";

let sessionCount = 0;

/** What the check of a declaration shares with the checks of the instances that it needs. */
export class Session {
  readonly conversion: Conversion;
  readonly substitution: Substitution;
  /** In the order met. A set is slow to fill, so a definition is stamped with `id` instead. */
  readonly mentions: Name[] = [];
  readonly id = ++sessionCount;

  /** `instances` holds those that have passed, by `instanceKey`. */
  constructor(
    readonly evaluator: Evaluator,
    readonly instances: Map<string, Instance>,
  ) {
    this.conversion = new Conversion(evaluator);
    this.substitution = new Substitution(evaluator.budget);
  }
}

/** A declaration, or an instance with its key and the subject that needs it. */
export type Subject =
  | Readonly<{ kind: "declaration"; definition: Definition; templateCount: number }>
  | Readonly<{ kind: "instance"; definition: Definition; instance: Instance; key: string; neededBy?: Subject }>;

export class Judgement {
  readonly evaluator: Evaluator;
  readonly conversion: Conversion;
  /** `unsafe.effect` */
  readonly unsafe: boolean;
  readonly usage = new Usage();
  /** The problems after which the check goes on. Any one of them still rejects the subject. */
  readonly problems: KernelProblem[] = [];
  /** From the root of the subject's tree to the term being checked. */
  readonly path: Step[] = [];
  /** The variables below this level are out of reach, because a `~` argument is being checked in the empty context. */
  barrier = 0;

  constructor(
    readonly session: Session,
    readonly subject: Subject,
    public observer?: Observer,
  ) {
    this.evaluator = session.evaluator;
    this.conversion = session.conversion;
    this.unsafe = subject.definition.body?.unsafe ?? false;
  }

  mention(name: Name): Definition {
    const definition = this.evaluator.definitions.get(name);
    // An instance holds only its template's text and the arguments of the call, which have their own mentions.
    if (definition.mentionedIn !== this.session.id && this.subject.kind === "declaration") {
      definition.mentionedIn = this.session.id;
      this.session.mentions.push(name);
    }
    if (definition.illTyped) this.evaluator.hindered = true;
    return definition;
  }

  problem(term: Term, context: Context, fault: Fault, span: Span = term.span): KernelProblem {
    return { ...fault, span, term, context, evaluator: this.evaluator };
  }

  reject(term: Term, context: Context, fault: Fault, span?: Span): never {
    throw new Rejection(this.problem(term, context, fault, span));
  }
}

/** Adds a variable that stands for nothing but itself. */
export function bind(parent: Context, binder: Binder, quantity: Quantity, type: Value, isTemplate = false): Local {
  const level = depthOf(parent);
  return { value: variable(binder, level, type), parent, binder, quantity, level, type, isTemplate, usedAt: undefined };
}

/** Adds a let's variable, which reduces to its value (`check.let`). */
export function define(parent: Context, binder: Binder, type: Value, value: Value): Local {
  const level = depthOf(parent);
  const named: Value = { kind: "annotated", whnf: undefined, value, type, variable: variable(binder, level, type) };
  return { value: named, parent, binder, quantity: binder.quantity, level, type, isTemplate: false, usedAt: undefined };
}
