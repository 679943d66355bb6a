// The kernel's door. It checks the declarations of one program in order, and it alone decides what is true.

import type { Book } from "../core/book.js";
import type { Declaration } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import type { Term } from "../core/terms.js";
import type { Span } from "../source/source.js";
import { Budget, DEFAULT_STEP_LIMIT } from "./budget.js";
import { check } from "./check.js";
import { checkBody, checkSignature } from "./declarations.js";
import { Definitions, NEVER } from "./definitions.js";
import { Evaluator } from "./evaluator.js";
import { templateCountOf } from "./globals.js";
import { Judgement, Session, type Subject } from "./judgement.js";
import type { Observer } from "./observer.js";
import { type KernelProblem, LimitReached, Rejection } from "./problems.js";
import { type Instance, instanceKey } from "./templates.js";

export type KernelOptions = Readonly<{
  /** The work allowed for one declaration. */
  stepLimit?: number;
  /** Called about every million steps. What it throws is not caught, and neither is an overflow of the host's stack. */
  poll?: () => void;
}>;

export type Outcome = Readonly<{
  /** Empty exactly when the declaration is accepted. */
  problems: readonly KernelProblem[];
  /** The globals in the checked text, dead parts included. A constructor counts as its datatype. */
  mentions: readonly Name[];
  /** The check met a declaration that has an error, so its problems may only follow from that one. */
  hindered: boolean;
  evaluator: Evaluator;
}>;

export class Kernel {
  private readonly definitions: Definitions;
  private readonly positions = new Map<Declaration, number>();
  private readonly instances = new Map<string, Instance>();

  /** `order.check`: `book` holds every file of the program. */
  constructor(
    book: Book,
    private readonly options: KernelOptions = {},
  ) {
    this.definitions = new Definitions(book);
  }

  /** Checks the next declaration in load order. Its body is available afterwards, if it passes. */
  check(declaration: Declaration): Outcome {
    const definition = this.definitions.get(declaration.name);
    const hasBody = declaration.kind === "def" || declaration.kind === "fill";
    // It counts as failed until it has passed, whatever may be thrown on the way.
    if (hasBody) definition.failed = true;
    this.settle(declaration);
    const { outcome, signaturePassed } = this.judge(declaration, undefined);
    if (!signaturePassed) definition.illTyped = true;
    if (hasBody) {
      const { tree, foreign } = declaration.body;
      definition.failed = outcome.problems.length > 0 || (tree === undefined && foreign.length === 0);
    }
    return outcome;
  }

  /** Takes the next declaration on the word that it has passed before, with all that it depends on unchanged. */
  admit(declaration: Declaration): void {
    this.settle(declaration);
  }

  /** Repeats the check of a declaration for an observer, with the bodies that were available then. */
  recheck(declaration: Declaration, observer: Observer): Outcome {
    return this.judge(declaration, observer).outcome;
  }

  /** The observer sees the instance's tree alone. */
  recheckInstance(instance: Instance, observer: Observer): Outcome {
    const { template, args, type, tree, arity } = instance;
    const subject: Subject = {
      kind: "instance",
      definition: template,
      instance,
      key: instanceKey(template.name, args),
    };
    const j = new Judgement(new Session(this.evaluator(), this.instances), subject, observer);
    return conclude(j, tree.span, () => check(j, tree, j.evaluator.evaluate(type, undefined), undefined, true, arity));
  }

  /** An evaluator for the given position in load order. By default it sees every body that has passed. */
  evaluator(now: number = NEVER): Evaluator {
    return new Evaluator(
      this.definitions,
      now,
      new Budget(this.options.stepLimit ?? DEFAULT_STEP_LIMIT, this.options.poll),
    );
  }

  private settle(declaration: Declaration): void {
    const position = this.positions.size;
    this.positions.set(declaration, position);
    if (declaration.kind === "def" || declaration.kind === "fill")
      this.definitions.get(declaration.name).settledAt = position;
  }

  private judge(
    declaration: Declaration,
    observer: Observer | undefined,
  ): { outcome: Outcome; signaturePassed: boolean } {
    const definition = this.definitions.get(declaration.name);
    const session = new Session(this.evaluator(this.positions.get(declaration)), this.instances);
    const j = new Judgement(
      session,
      { kind: "declaration", definition, templateCount: templateCountOf(definition) },
      observer,
    );
    let signaturePassed = declaration.kind === "fill";
    const outcome = conclude(j, declaration.nameSpan, () => {
      if (declaration.kind !== "fill") {
        checkSignature(j, declaration);
        signaturePassed = j.problems.length === 0;
      }
      const claim = declaration.kind === "fill" ? j.mention(declaration.name).declaration : declaration;
      if (claim === undefined) throw new Error("a fill has no law");
      if (claim.kind !== "datatype" && "body" in declaration) checkBody(j, claim, declaration.body);
    });
    return { outcome, signaturePassed };
  }
}

/** Runs a check to its end or its first rejection. A limit is reported at `span`, as any term may have reached it. */
function conclude(j: Judgement, span: Span, run: () => void): Outcome {
  const { problems, evaluator, session } = j;
  try {
    run();
  } catch (error) {
    const whole: Term = { kind: "hole", span, name: "_" };
    if (error instanceof Rejection) problems.push(error.problem);
    else if (error instanceof LimitReached)
      problems.push(j.problem(whole, undefined, { code: "limit", limit: error.limit }));
    else throw error;
  }
  // Problems keep their evaluator until they are reported, while later declarations need the memory.
  if (problems.length > 0) evaluator.release();
  return { problems, mentions: session.mentions, hindered: evaluator.hindered, evaluator };
}
