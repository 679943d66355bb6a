// Tells which problems may only follow from an earlier error. It decides what is shown, never a verdict.

import type { Book } from "../core/book.js";
import type { Name, Namespace } from "../core/names.js";
import type { Outcome } from "../kernel/kernel.js";
import type { KernelProblem } from "../kernel/problems.js";
import type { LowerProblem } from "../lower/problems.js";
import type { SyntaxProblem } from "../syntax/problems.js";
import type { Module } from "./program.js";
import type { LoweredUnit } from "./unit.js";

/** The problems that turn on what a type reduces to. */
const ABOUT_TYPES: ReadonlySet<KernelProblem["code"]> = new Set([
  "type-mismatch",
  "wrong-form",
  "not-a-function",
  "wrong-constructor",
  "not-matchable",
  "missing-cases",
  "not-reusable",
  "not-equal",
  "not-an-equation",
  "rewrite-mismatch",
  "not-a-kind",
] as const);

const lineOf = ({ span }: SyntaxProblem | LowerProblem): number => span.source.position(span.start).line;

export class Recovery {
  /** Names that would be declared but for an error, and namespaces in which any name may be missing for that reason. */
  private readonly lost = new Set<Name | Namespace>();
  /** The lines of the latest file at which parsing failed. A header on one may not say what it seems to. */
  private unparsedLines = new Set<number>();

  constructor(private readonly book: Book) {}

  noteLosses(module: Module, unit: LoweredUnit): void {
    for (const name of unit.broken) this.lost.add(name);
    this.unparsedLines = new Set(unit.problems.filter((problem) => !("isLowering" in problem)).map(lineOf));
    // Without its alias, `M.f` is read as a dotted name of the file itself.
    const lacksAnImport = unit.problems.some(({ code }) => code === "bad-import" || code === "late-import");
    if (lacksAnImport || unit.mishap !== undefined) this.lost.add(module.namespace);
    const doubtful = new Set(unit.problems.map((problem) => problem.code === "duplicate-alias" && problem.alias));
    for (const line of module.imports) if (line.module === undefined) doubtful.add(line.alias);
    for (const [alias, namespace] of unit.aliases) if (doubtful.has(alias)) this.lost.add(namespace);
  }

  explainsLowering(problem: SyntaxProblem | LowerProblem, module: Module): boolean {
    const { code } = problem;
    if (code !== "unknown-pattern" && code !== "not-yet-declared" && code !== "missing-result-type") return false;
    const [first, ...rest] = problem.name.split(".");
    const imported = rest.length > 0 ? module.aliases.get(first) : undefined;
    const name = imported?.name(rest.join(".")) ?? module.namespace.name(problem.name);
    // A def with no result type loses its own name, which must not excuse it.
    if (code !== "missing-result-type" || imported !== undefined) return this.isLost(name);
    return this.lost.has(name.namespace) || this.unparsedLines.has(lineOf(problem));
  }

  explains(problem: KernelProblem, outcome: Outcome): boolean {
    if (problem.code === "template-instance") return this.explains(problem.cause, outcome);
    if (problem.code === "unknown-name" || problem.code === "unknown-constructor") return this.isLost(problem.name);
    const isMissing = (name: Name): boolean => this.isLost(name) && this.book.global(name) === undefined;
    if (ABOUT_TYPES.has(problem.code)) return outcome.hindered || outcome.mentions.some(isMissing);
    // What a file declared before its lowering was stopped is in the book, but is never checked.
    return problem.code === "not-available" && this.lost.has(problem.name.namespace);
  }

  private isLost(name: Name): boolean {
    return this.lost.has(name) || this.lost.has(name.namespace);
  }
}
