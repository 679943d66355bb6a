// Substitution in terms. Only `core.beta` and template instances need it, both on text that is not checked yet.

import { call, type Term } from "../core/terms.js";
import { mapSubterms } from "../core/traverse.js";
import type { Budget } from "./budget.js";
import { LimitReached } from "./problems.js";

/** Copying a node costs far more than a step of reduction does, so fewer copies are allowed. */
const STEPS_PER_COPY = 50;

export class Substitution {
  private copies = 0;

  constructor(private readonly budget: Budget) {}

  /** `core.beta`, at the head of `term`. */
  contract(term: Term): Term {
    let result = term;
    while (result.kind === "call" && result.callee.kind === "lambda") {
      const [argument, ...others] = result.args;
      this.countCopies(others.length);
      result = call(this.substitute(result.callee.body, [argument]), others, result.span);
    }
    return result;
  }

  /** `core.beta`, everywhere in `term`. */
  contractAll(term: Term): Term {
    this.countCopies(1);
    return mapSubterms(this.contract(term), (subterm) => this.contractAll(subterm));
  }

  /** Takes `body` out from under one binder for each of `args`, outermost first. */
  substitute(body: Term, args: readonly Term[]): Term {
    return this.replaceFree(body, 0, (free, depth, { span }) =>
      free < args.length
        ? this.shift(args[args.length - 1 - free], depth)
        : { kind: "variable", span, index: free - args.length + depth },
    );
  }

  /** A template argument may still name a local where nothing checks it. Such a name can stand for nothing. */
  close(term: Term): Term {
    return this.replaceFree(term, 0, (_free, _depth, { span }) => ({ kind: "hole", span, name: "unchecked" }));
  }

  private shift(term: Term, by: number): Term {
    if (by === 0) return term;
    return this.replaceFree(term, 0, (free, depth, { span }) => ({ kind: "variable", span, index: free + by + depth }));
  }

  /** `replace` gets a free variable's index as seen from outside `term`, and the binders passed on the way to it. */
  private replaceFree(term: Term, depth: number, replace: (free: number, depth: number, found: Term) => Term): Term {
    this.countCopies(1);
    if (term.kind === "variable") return term.index < depth ? term : replace(term.index - depth, depth, term);
    return mapSubterms(term, (subterm, binders) => this.replaceFree(subterm, depth + binders, replace));
  }

  private countCopies(count: number): void {
    this.budget.spend(count);
    this.copies += count;
    if (this.copies * STEPS_PER_COPY > this.budget.limit) throw new LimitReached("contraction");
  }
}
