// Where a problem of the kernel lies: its context, its declaration, and the terms round it.

import type { Declaration } from "../../core/declarations.js";
import type { Name } from "../../core/names.js";
import type { Binder, CallTerm, Term } from "../../core/terms.js";
import { subterms } from "../../core/traverse.js";
import type { KernelProblem } from "../../kernel/problems.js";
import type { Module, Program } from "../../program/program.js";
import type { Diagnostic } from "../../source/diagnostic.js";
import { type Span, spanText } from "../../source/source.js";
import { spelling } from "../spelling.js";
import { View } from "../view.js";

export type ProblemOf<Code extends KernelProblem["code"]> = Extract<KernelProblem, { code: Code }>;

/** A diagnostic less what goes without saying: it is an error, and lies at the problem's span. */
export type Wording = Omit<Diagnostic, "severity" | "span"> & { span?: Span };

export type Advice = Pick<Diagnostic, "hint" | "fix">;

export type Setting = Readonly<{ program: Program; module: Module; declaration: Declaration }>;

const parentTables = new WeakMap<Declaration, Map<Term, Term>>();

export class Scene extends View {
  readonly term: Term;
  readonly span: Span;

  constructor(
    readonly setting: Setting,
    problem: KernelProblem,
  ) {
    super(problem.evaluator, problem.context, spelling(setting.program, setting.module));
    this.term = problem.term;
    this.span = problem.span;
  }

  /** A term that the kernel made itself, by `core.beta` or for an instance, has no parent. */
  parentOf(term: Term): Term | undefined {
    const { declaration } = this.setting;
    const parents = parentTables.get(declaration) ?? parentTable(declaration);
    parentTables.set(declaration, parents);
    return parents.get(term);
  }

  get parent(): Term | undefined {
    return this.parentOf(this.term);
  }

  /** The call of a global that has the term as an argument. */
  get argumentOf(): { call: CallTerm; name: Name; index: number } | undefined {
    const call = this.parent;
    if (call?.kind !== "call" || call.callee.kind !== "global") return undefined;
    const index = call.args.indexOf(this.term);
    return index < 0 ? undefined : { call, name: call.callee.name, index };
  }

  /** The parameters of a datatype, or those that the type of a def or law spells out. */
  parameters(name: Name): readonly { binder: Binder; type: Term }[] {
    const global = this.book.global(name);
    if (global?.kind === "datatype") return global.parameters;
    const parameters = [];
    for (let type = global?.type; type?.kind === "functionType"; type = type.codomain) {
      parameters.push({ binder: type.binder, type: type.domain });
    }
    return parameters;
  }

  /** Whether `span` lies in a file of the user's own, and not in Base or a package. */
  isEditable({ source }: Span): boolean {
    const { module, program } = this.setting;
    const isOwn = (other: Module): boolean => other.path === source.path && !other.inBase && !other.package;
    return module.path === source.path || program.modules.some(isOwn);
  }
}

/** Whether the user wrote `binder`, as opposed to lowering having made it up. */
export function isWritten(binder: Binder): boolean {
  return binder.name !== "_" && spanText(binder.span) === binder.name;
}

/** Printed text that was cut, or that names a hidden variable or an unimported file, cannot go into the source. */
export function isWritable(text: string): boolean {
  return !/[…^/]|\b_\d/.test(text);
}

function parentTable(declaration: Declaration): Map<Term, Term> {
  const parents = new Map<Term, Term>();
  const pending = rootTerms(declaration);
  for (const term of pending) {
    for (const subterm of subterms(term)) {
      if (parents.has(subterm)) continue;
      parents.set(subterm, term);
      pending.push(subterm);
    }
  }
  return parents;
}

function rootTerms(declaration: Declaration): Term[] {
  if (declaration.kind === "datatype") {
    const { parameters, constructors, sort } = declaration;
    return [sort, ...[...parameters, ...constructors.flatMap(({ fields }) => fields)].map(({ type }) => type)];
  }
  const tree = declaration.kind === "law" ? undefined : declaration.body.tree;
  return [declaration.kind === "fill" ? undefined : declaration.type, tree].filter((term) => term !== undefined);
}
