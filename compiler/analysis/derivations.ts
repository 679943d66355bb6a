// What the kernel knows at a place: the check of the declaration there, recorded. The kernel stops at the first
// rejection, so each rejected term that lies elsewhere is replaced by a `?TODO`, and the check is repeated.

import type { Declaration } from "../core/declarations.js";
import type { Binder, Term } from "../core/terms.js";
import { mapSubterms, subterms } from "../core/traverse.js";
import { type Derivation, Recorder } from "../kernel/derivation.js";
import type { Evaluator } from "../kernel/evaluator.js";
import type { KernelProblem } from "../kernel/problems.js";
import type { Context } from "../kernel/values.js";
import { declarationAt } from "../program/checking.js";
import type { Module } from "../program/program.js";
import { spelling } from "../report/spelling.js";
import { View } from "../report/view.js";
import { type Range, touches } from "./edits.js";
import type { CheckedFile } from "./project.js";

const MOST_REPLACEMENTS = 24;

const lastRecordings = new WeakMap<Module, Recording>();

export class Recording {
  /** Each before its parts. */
  readonly steps: Derivation[] = [];
  /** What ended the check early. */
  readonly rejection: KernelProblem | undefined;
  private readonly parents = new Map<Derivation, Derivation>();
  private readonly evaluator: Evaluator;

  constructor(
    private readonly file: CheckedFile,
    readonly declaration: Declaration,
  ) {
    const recorder = new Recorder();
    const { problems, evaluator } = file.program.kernel.recheck(declaration, recorder);
    this.evaluator = evaluator;
    this.rejection = problems.find(({ code }) => code !== "hole" && code !== "missing-cases");
    const pending = recorder.roots.toReversed();
    for (let step = pending.pop(); step !== undefined; step = pending.pop()) {
      this.steps.push(step);
      for (const part of step.parts.toReversed()) {
        this.parents.set(part, step);
        pending.push(part);
      }
    }
  }

  view(context: Context): View {
    return new View(this.evaluator, context, spelling(this.file.program, this.file.module));
  }

  /** From the parent of `step` outwards. */
  ancestors(step: Derivation): Derivation[] {
    const found: Derivation[] = [];
    for (let outer = this.parents.get(step); outer !== undefined; outer = this.parents.get(outer)) found.push(outer);
    return found;
  }

  /** The statements of the body, and the terms that end its cases. */
  statements(): Derivation[] {
    const pending = this.steps.filter((step) => step.live && !this.parents.has(step));
    for (const { term, parts } of pending) {
      if (term.kind === "lambda" || term.kind === "matcher") pending.push(...parts);
      else if (term.kind === "let") pending.push(...parts.slice(term.values.length));
      else if (term.kind === "rewrite") pending.push(...parts.slice(2));
    }
    return pending.filter(({ term: { kind } }) => kind !== "lambda" && kind !== "matcher" && kind !== "emptyMatcher");
  }
}

/** The check of the declaration that holds `focus`. If it still has a rejection, that concerns `focus`. */
export function recordAt(file: CheckedFile, focus: Range): Recording | undefined {
  const declaration = declarationAt(file.module.declarations, focus.start);
  if (declaration === undefined) return undefined;
  const last = lastRecordings.get(file.module);
  let recording = last?.declaration === declaration ? last : new Recording(file, declaration);
  lastRecordings.set(file.module, recording);
  for (let round = 0; round < MOST_REPLACEMENTS; round++) {
    const rejected = recording.steps.findLast(({ term }) => term === recording.rejection?.term);
    if (rejected === undefined || recording.declaration.kind === "datatype" || reaches(rejected.term, focus)) break;
    recording = new Recording(file, without(recording.declaration, rejected));
  }
  return recording;
}

export function point(offset: number): Range {
  return { start: offset, end: offset };
}

/** The variable that `term` matches, if it comes from a `match`. */
export function scrutineeOf(term: Term): Binder | undefined {
  return term.kind === "matcher" || term.kind === "emptyMatcher" ? term.scrutinee : undefined;
}

/** The span of a let or a lambda does not cover its body, so the subterms are asked too. */
function reaches(term: Term, focus: Range): boolean {
  return touches(term.span, focus) || subterms(term).some((subterm) => reaches(subterm, focus));
}

function without(declaration: Exclude<Declaration, { kind: "datatype" }>, rejected: Derivation): Declaration {
  const { span } = rejected.term;
  const hole: Term = { kind: "hole", name: "TODO", span };
  const gap: Term = rejected.goal ? hole : { kind: "annotation", term: hole, type: hole, span };
  const replace = (term: Term): Term => (term === rejected.term ? gap : mapSubterms(term, replace));
  const typed = declaration.kind === "fill" ? declaration : { ...declaration, type: replace(declaration.type) };
  if (typed.kind === "law" || typed.body.tree === undefined) return typed;
  return { ...typed, body: { ...typed.body, tree: replace(typed.body.tree) } };
}
