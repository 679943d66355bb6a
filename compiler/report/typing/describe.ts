// Sends each problem of the kernel to its wording.

import type { KernelProblem, Limit } from "../../kernel/problems.js";
import type { Diagnostic } from "../../source/diagnostic.js";
import { addTo } from "../../source/lists.js";
import { cannotInfer, fieldCount, notAFunction, typeArgumentCount } from "./calls.js";
import { blamedHole, hole } from "./holes.js";
import { notAKind, notReusable } from "./kinds.js";
import { missingCases, notMatchable, wrongPattern } from "./matching.js";
import { typeMismatch, wrongConstructor, wrongForm } from "./mismatch.js";
import { datatypeAsDef, defAsDatatype, defWithBraces, unknownConstructor, unknownName } from "./names.js";
import { notAnEquation, notEqual, rewriteMismatch } from "./proofs.js";
import { noDescent, notAvailable } from "./recursion.js";
import { type ProblemOf, Scene, type Setting, type Wording } from "./scene.js";
import * as templates from "./templates.js";
import { erasedScrutinee, erasedUse, strayMark, usedTwice } from "./usage.js";

const LIMITS: Readonly<Record<Limit, readonly [cause: string, hint: string]>> = {
  steps: [
    "took more reduction steps than the limit allows",
    "a type or a proof here may never finish reducing; if it only needs longer, raise the limit with `--budget`",
  ],
  contraction: [
    "met applied lambdas that never simplify",
    "a lambda that is applied at once is substituted, and this one loops",
  ],
  "instance-chain": [
    "needs more than 64 template instances, one inside another",
    "a template that calls itself must pass its `~` arguments on unchanged",
  ],
  "template-size": [
    "needs a template argument that is too large",
    "give the argument a def of its own, and pass its name",
  ],
};

const TOO_LARGE: Wording = { code: "limit", message: "this does not check, and its terms are too large to say why" };

/** The problems of one declaration. The gaps of a match make one diagnostic, and a hole answers for what it upsets. */
export function describeKernelProblems(setting: Setting, problems: readonly KernelProblem[]): Diagnostic[] {
  const holes = new Set(problems.flatMap((problem) => (problem.code === "hole" ? [problem.name] : [])));
  const upset = new Map<string, string | undefined>();
  const matches = new Map<number, ProblemOf<"missing-cases">[]>();
  const others = problems.filter((problem) => {
    if (problem.code === "missing-cases") {
      addTo(matches, problem.span.start, problem);
      return false;
    }
    const blamed = holes.size > 0 ? blamedHole(new Scene(setting, problem), problem) : undefined;
    if (blamed === undefined || !holes.has(blamed.name)) return true;
    upset.set(blamed.name, blamed.solution);
    return false;
  });
  return [
    ...[...matches.values()].map((gaps) => worded(setting, gaps[0], (scene) => missingCases(scene, gaps))),
    ...others.map((problem) => {
      const diagnostic = describeKernelProblem(setting, problem);
      const solution = problem.code === "hole" ? upset.get(problem.name) : undefined;
      return solution ? { ...diagnostic, hint: `what follows needs it to be ${solution}`, fix: undefined } : diagnostic;
    }),
  ];
}

function describeKernelProblem(setting: Setting, problem: KernelProblem): Diagnostic {
  return worded(setting, problem, (scene) => word(scene, problem));
}

function worded(setting: Setting, problem: KernelProblem, words: (scene: Scene) => Wording): Diagnostic {
  const scene = new Scene(setting, problem);
  // A value that the check built draws on the check's own budget, which may be spent.
  const wording = scene.attempt(() => words(scene)) ?? TOO_LARGE;
  return { severity: "error", ...wording, span: wording.span ?? problem.span };
}

function word(scene: Scene, problem: KernelProblem): Wording {
  switch (problem.code) {
    case "type-mismatch":
      return typeMismatch(scene, problem);
    case "wrong-form":
      return wrongForm(scene, problem.expected);
    case "cannot-infer":
      return defWithBraces(scene) ?? cannotInfer(scene);
    case "not-a-function":
      return notAFunction(scene, problem);
    case "unknown-name":
      return unknownName(scene, problem);
    case "unknown-constructor":
      return unknownConstructor(scene, problem);
    case "datatype-as-def":
      return datatypeAsDef(scene, problem);
    case "def-as-datatype":
      return defAsDatatype(scene, problem);
    case "type-argument-count":
      return typeArgumentCount(scene, problem);
    case "wrong-constructor":
      return problem.term.kind === "matcher"
        ? wrongPattern(scene, problem, problem.term)
        : wrongConstructor(scene, problem);
    case "field-count":
      return fieldCount(scene, problem);
    case "not-matchable":
      return notMatchable(scene, problem);
    case "erased-scrutinee":
      return erasedScrutinee(scene, problem);
    case "missing-cases":
      return missingCases(scene, [problem]);
    case "used-twice":
      return usedTwice(scene, problem);
    case "erased-use":
      return erasedUse(scene, problem);
    case "not-reusable":
      return notReusable(scene, problem);
    case "not-equal":
      return notEqual(scene, problem);
    case "not-an-equation":
      return notAnEquation(scene, problem);
    case "rewrite-mismatch":
      return rewriteMismatch(scene, problem);
    case "hole":
      return hole(scene, problem);
    case "stray-mark":
      return strayMark(scene, problem);
    case "not-a-kind":
      return notAKind(scene, problem);
    case "not-available":
      return notAvailable(scene, problem);
    case "no-descent":
      return noDescent(scene, problem);
    case "foreign-type":
      return {
        code: "foreign-type",
        message: "a foreign def must return `IO(…)`, written out",
        hint: "code from outside may have any effect, so its result is an action; an alias of `IO` does not count",
      };
    case "template-arguments":
      return templates.templateArguments(scene, problem);
    case "template-local":
      return templates.templateLocal(scene, problem);
    case "template-split":
      return templates.templateSplit(scene);
    case "template-names":
      return templates.templateNames(problem);
    case "template-cycle":
      return templates.templateCycle(scene, problem);
    case "template-instance": {
      let { cause } = problem;
      while (cause.code === "template-instance") cause = cause.cause;
      if (cause.code === "limit") return word(scene, cause);
      return templates.templateInstance(scene, problem, describeKernelProblem(scene.setting, cause));
    }
    case "limit": {
      const [cause, hint] = LIMITS[problem.limit];
      return { code: "limit", message: `checking ${scene.name(scene.setting.declaration.name)} ${cause}`, hint };
    }
  }
}
