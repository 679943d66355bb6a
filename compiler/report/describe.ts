// All that there is to say about a checked program, as diagnostics.

import type { Finding, Program } from "../program/program.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { missingBase } from "./base-import.js";
import { describeGaps } from "./gaps.js";
import { describeLoading } from "./loading.js";
import { describeLowerProblem } from "./lowering.js";
import { describeKernelProblem, describeMissingCases } from "./typing/describe.js";
import type { ProblemOf } from "./typing/scene.js";

const worded = new WeakMap<Program, Diagnostic[]>();

/** In load order, then by position, and each once. */
export function diagnose(program: Program): Diagnostic[] {
  const diagnostics =
    worded.get(program) ?? inOrder(program, distinct([...describeFindings(program), ...describeGaps(program)]));
  worded.set(program, diagnostics);
  return [...diagnostics];
}

function describeFindings(program: Program): Diagnostic[] {
  const gapsOfMatches = new Map<string, ProblemOf<"missing-cases">[]>();
  const later: (() => Diagnostic)[] = [];
  for (const finding of program.findings) {
    if (finding.layer !== "kernel" || finding.problem.code !== "missing-cases") {
      later.push(() => describe(program, finding));
      continue;
    }
    const { module, declaration, problem } = finding;
    const match = `${problem.span.start} ${module.path}`;
    const gaps = gapsOfMatches.get(match) ?? [];
    gapsOfMatches.set(match, gaps);
    if (gaps.push(problem) === 1) later.push(() => describeMissingCases({ program, module, declaration }, gaps));
  }
  return later.map((word) => word());
}

function describe(program: Program, finding: Finding): Diagnostic {
  switch (finding.layer) {
    case "loading":
      return describeLoading(finding.problem);
    case "lowering": {
      const { problem } = finding;
      const noBase = problem.code === "unknown-pattern" ? missingBase(program, problem.name, problem.span) : undefined;
      return noBase ?? describeLowerProblem(problem);
    }
    case "kernel":
      return describeKernelProblem(
        { program, module: finding.module, declaration: finding.declaration },
        finding.problem,
      );
  }
}

/** A case that several paths of a match reach is checked on each, and a missing Base is missed everywhere. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.filter(({ code, span, message }) => {
    const key = code === "base-not-imported" ? code : `${span.start} ${span.source.path} ${message}`;
    return !seen.has(key) && seen.add(key);
  });
}

function inOrder({ modules }: Program, diagnostics: Diagnostic[]): Diagnostic[] {
  const ranks = new Map(modules.map(({ path }, rank) => [path, rank]));
  const rank = ({ span }: Diagnostic): number => ranks.get(span.source.path) ?? -1;
  return diagnostics.sort((a, b) => rank(a) - rank(b) || a.span.start - b.span.start);
}
