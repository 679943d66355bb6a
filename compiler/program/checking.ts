// Takes one unit's declarations through the kernel, and gathers what every layer found wrong with the file.

import type { Book } from "../core/book.js";
import type { Declaration } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import { Kernel, type KernelOptions } from "../kernel/kernel.js";
import { firstWhere } from "../source/lists.js";
import { isWarning } from "../syntax/problems.js";
import { asProblem, type Overflow } from "./mishaps.js";
import type { LoadProblem } from "./problems.js";
import type { Finding, Module } from "./program.js";
import { Recovery } from "./recovery.js";
import type { LoweredUnit } from "./unit.js";

export type Checked = Readonly<{ declaration: Declaration; mentions: readonly Name[]; passed: boolean }>;

/** The mentions of a declaration that is already known to pass. */
export type Recall = (declaration: Declaration) => readonly Name[] | undefined;

export type CheckingOptions = KernelOptions &
  Readonly<{
    /** Called before each declaration is checked. It may throw `Cancelled`. */
    interrupt?: () => void;
  }>;

export class Checking {
  readonly kernel: Kernel;
  private readonly shown: Finding[] = [];
  private readonly hidden: Finding[] = [];
  private readonly recovery: Recovery;

  constructor(
    book: Book,
    private readonly options: CheckingOptions,
    private readonly overflow: Overflow,
  ) {
    this.kernel = new Kernel(book, options);
    this.recovery = new Recovery(book);
  }

  /** Hiding never leaves a faulty program without an error. */
  get findings(): readonly Finding[] {
    return this.shown.some(isError) ? this.shown : [...this.shown, ...this.hidden];
  }

  /** Units are added in load order. */
  add(module: Module, unit: LoweredUnit, loading: readonly LoadProblem[], recall?: Recall): Checked[] {
    this.recovery.noteLosses(module, unit);
    const findings: Finding[] = [];
    for (const problem of unit.mishap ? [...loading, unit.mishap] : loading) {
      findings.push({ layer: "loading", module, problem, declaration: undefined });
    }
    for (const problem of unit.problems) {
      const declaration = declarationAt(unit.declarations, problem.span.start);
      const list = this.recovery.explainsLowering(problem, module) ? this.hidden : findings;
      list.push({ layer: "lowering", module, problem, declaration });
    }
    const checked = unit.declarations.map((declaration) => {
      const mentions = recall?.(declaration);
      if (mentions === undefined) return this.check(module, declaration, findings);
      this.kernel.admit(declaration);
      return { declaration, mentions, passed: true };
    });
    for (const finding of findings.sort((a, b) => a.problem.span.start - b.problem.span.start))
      this.shown.push(finding);
    return checked;
  }

  private check(module: Module, declaration: Declaration, findings: Finding[]): Checked {
    this.options.interrupt?.();
    try {
      const outcome = this.kernel.check(declaration);
      for (const problem of outcome.problems) {
        const list = this.recovery.explains(problem, outcome) ? this.hidden : findings;
        list.push({ layer: "kernel", module, problem, declaration });
      }
      const passed = outcome.problems.length === 0 && !lacksBody(declaration);
      return { declaration, mentions: outcome.mentions, passed };
    } catch (error) {
      const problem = asProblem(error, declaration.nameSpan, this.overflow);
      findings.push({ layer: "loading", module, problem, declaration });
      return { declaration, mentions: [], passed: false };
    }
  }
}

export function isError(finding: Finding): boolean {
  return finding.layer !== "lowering" || !isWarning(finding.problem);
}

function lacksBody(declaration: Declaration): boolean {
  return "body" in declaration && declaration.body.tree === undefined && declaration.body.foreign.length === 0;
}

/** The declaration whose text holds `offset`, among those of one file. */
export function declarationAt(declarations: readonly Declaration[], offset: number): Declaration | undefined {
  const found = declarations[firstWhere(declarations, ({ span }) => span.start > offset) - 1];
  return found !== undefined && offset <= found.span.end ? found : undefined;
}
