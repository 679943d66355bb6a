// All that there is to say about a checked program, as diagnostics.

import type { Declaration } from "../core/declarations.js";
import type { KernelProblem } from "../kernel/problems.js";
import type { Module, Program } from "../program/program.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { distinctBy } from "../source/lists.js";
import { describeGaps } from "./gaps.js";
import { describeLoading } from "./loading.js";
import { describeLowerProblem } from "./lowering.js";
import { describeKernelProblems } from "./typing/describe.js";

const worded = new WeakMap<Program, Diagnostic[]>();

/** In load order, then by position, and each once. */
export function diagnose(program: Program): Diagnostic[] {
  const diagnostics =
    worded.get(program) ?? distinct(inOrder(program, describeFindings(program).concat(describeGaps(program))));
  worded.set(program, diagnostics);
  return [...diagnostics];
}

function describeFindings(program: Program): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const rejected = new Map<Declaration, { module: Module; problems: KernelProblem[] }>();
  for (const { layer, problem, declaration, module } of program.findings) {
    if (layer === "loading") diagnostics.push(describeLoading(problem));
    else if (layer === "lowering") diagnostics.push(describeLowerProblem(problem, program, module));
    else {
      const known = rejected.get(declaration) ?? { module, problems: [] };
      rejected.set(declaration, known);
      known.problems.push(problem);
    }
  }
  return diagnostics.concat(
    [...rejected].flatMap(([declaration, { module, problems }]) =>
      describeKernelProblems({ program, module, declaration }, problems),
    ),
  );
}

/** A case that several paths of a match reach is checked on each, and a missing Base is missed everywhere. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return distinctBy(diagnostics, ({ code, span, message }) =>
    code === "base-not-imported" ? code : `${span.start} ${span.source.path} ${message}`,
  );
}

function inOrder({ modules }: Program, diagnostics: Diagnostic[]): Diagnostic[] {
  const ranks = new Map(modules.map(({ path }, rank) => [path, rank]));
  const rank = ({ span }: Diagnostic): number => ranks.get(span.source.path) ?? -1;
  return diagnostics.sort((a, b) => rank(a) - rank(b) || a.span.start - b.span.start);
}
