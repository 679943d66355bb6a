// The wording of what is wrong with names, patterns and sugar.

import type { LowerProblem } from "../lower/problems.js";
import type { Module, Program } from "../program/program.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { replace, surround } from "../source/edits.js";
import { type Span, spanText } from "../source/source.js";
import type { SyntaxProblem } from "../syntax/problems.js";
import { missingBase } from "./base-import.js";
import { declaredOperandType } from "./operand-type.js";
import { isVisible, spelling } from "./spelling.js";
import { describeSyntaxProblem, type Wording } from "./syntax.js";
import { maySuggest, suggest, suggestConstructor } from "./typing/names.js";
import { excerpt, listed, plural, quoted } from "./wording.js";

type Coded = Wording & Readonly<{ code?: string }>;
type ProblemOf<Code> = Extract<LowerProblem, { code: Code }>;

export function describeLowerProblem(
  problem: SyntaxProblem | LowerProblem,
  program: Program,
  module: Module,
): Diagnostic {
  if (!("isLowering" in problem)) return describeSyntaxProblem(problem);
  return { severity: "error", code: problem.code, span: problem.span, ...word(problem, program, module) };
}

function word(problem: LowerProblem, program: Program, module: Module): Coded {
  const { span } = problem;
  switch (problem.code) {
    case "duplicate-name":
      return {
        message: `${quoted(problem.name)} is already declared${problem.inBase ? " in Base" : ""}`,
        related: problem.inBase ? undefined : [{ span: problem.first, message: "first declared here" }],
        hint: problem.inBase ? "use Base's, or choose another name" : "rename one of them",
      };
    case "duplicate-fill":
      return {
        message: `the law ${quoted(problem.name)} is already proved`,
        related: [{ span: problem.first, message: "by this def" }],
        hint: "remove one of the two proofs",
      };
    case "duplicate-field":
      return {
        message: `two fields of this constructor are called ${quoted(problem.name)}`,
        related: [{ span: problem.first, message: "the first" }],
        hint: "rename one of them",
      };
    case "name-under-alias":
      return {
        message: `a new name cannot start with ${quoted(problem.alias)}, which is the alias of an import`,
        hint: "choose another name or another alias",
      };
    case "ambiguous-name":
      return {
        message: `${quoted(problem.name)} could be Base's, or come from the import called ${quoted(problem.alias)}`,
        hint: "give the import another alias",
      };
    case "not-yet-declared":
      return {
        message: `${quoted(problem.name)} is not declared above this point`,
        hint: "in an imported file, a dotted name in this place must be declared first",
      };
    case "misplaced-template":
      return {
        message: "a template parameter cannot stand here",
        hint: "`~` belongs on the first parameters of a def, or the first `for` clauses of a law",
      };
    case "missing-result-type":
      return missingResultType(problem, program, module);
    case "typed-fill": {
      const signature = `(${problem.parameters.join(", ")})`;
      return {
        message: `this def fills the law ${quoted(problem.name)}, which already gives its types`,
        related: [{ span: problem.law, message: "the law" }],
        hint: `write only the names: ${quoted(`def ${problem.name}${signature}:`)}`,
        fix: replace(problem.signature, signature),
      };
    }
    case "short-fill":
      return {
        message: `this fill must name its law's ${plural(problem.templateCount, "template parameter")}`,
        hint: "give it a parameter for each `for` clause",
      };
    case "foreign-template":
      return { message: "a template cannot have a foreign body", hint: "make its `~` parameters ordinary ones" };
    case "not-a-binder":
      return { message: `${excerpt(span, "this")} cannot be bound here`, hint: binderHints[problem.place] };
    case "not-a-pattern":
      return { message: `${excerpt(span, "this")} is not a pattern`, ...patternAdvice(span) };
    case "constructor-as-variable": {
      const pattern = `${problem.name}{${new Array(problem.fieldCount).fill("_").join(", ")}}`;
      return {
        message: `${quoted(problem.name)} is a constructor, so it cannot name a variable`,
        hint: `to match it, write ${quoted(pattern)}`,
        fix: replace(span, pattern),
      };
    }
    case "unknown-pattern":
      return missingBase(program, problem.name, span) ?? unknownPattern(problem, program, module);
    case "pattern-fields": {
      const { name, fields, found } = problem;
      const whole = quoted(`${name}{${fields.join(", ")}}`);
      return {
        message: `${quoted(name)} has ${plural(fields.length, "field")}, but this pattern gives ${found || "none"}`,
        hint: `give every field, erased ones too, with \`_\` for any that is not needed: ${whole}`,
      };
    }
    case "pattern-count":
      return {
        message:
          `the match is on ${plural(problem.expected, "value")}, ` +
          `but this case has ${plural(problem.found, "pattern")}`,
        ...countAdvice(span),
      };
    case "match-on-computed":
      return matchOnComputed(problem);
    case "match-out-of-order":
      return matchOutOfOrder(problem);
    case "operator-without-type": {
      const { operator, operation } = problem;
      const guess = declaredOperandType(program, module, operation) ?? problem.guess;
      const written = excerpt(operation, quoted(`a ${operator} b`)).slice(1, -1);
      const choices = " with `U32`, `Nat` or `F32` for `T`; for tensors, call a def such as `add`";
      const example = quoted(`(${written} : ${guess ?? "T"})`) + (guess ? "" : choices);
      return {
        message: `${quoted(operator)} needs a type to say which operation it is`,
        hint: `name the type of its operands in parentheses, as in ${example}`,
        fix: guess === undefined ? undefined : surround(operation, "(", ` : ${guess})`),
      };
    }
    case "bad-operator-type":
      return {
        message: "this type has no name to take operators from",
        hint: "after the `:` put the type of the operands, such as `U32`, `Nat` or `F32`",
      };
    case "bad-type-head":
      return {
        message: "only a datatype's name can take arguments in angle brackets",
        hint: "if a comparison is meant, put it in parentheses",
      };
    case "bad-plus":
      return problem.datatype === undefined
        ? {
            message: "`+` marks only a variable, or a datatype declared above",
            hint: "for addition, put a space on each side: `(a + b : U32)`",
          }
        : {
            message: `\`+\` has no quantity to set on ${quoted(problem.datatype)} as it is written here`,
            hint: "to reuse a variable, mark its name and not its type: `+x: Nat`",
          };
    case "bad-tilde":
      return {
        message:
          problem.templateCount === 0
            ? "`~` marks a template argument, but this is not a call of a template declared above"
            : `this template has only ${plural(problem.templateCount, "template parameter")}`,
        hint: "remove the `~`",
      };
    case "bad-offload":
      return { message: "`!` can follow only the name of a def", hint: "remove the `!`" };
    case "bad-array-size":
      return {
        message: "the size after `*` must be a `Nat` literal that is a power of two",
        hint: "write `[v : T*8n]`, or give the depth, which may be computed: `[v : T^3n]`",
      };
    case "limit":
      return {
        message: "this match makes too large a case tree",
        hint: "split the match into several defs, and compare with a large literal rather than match on it",
      };
  }
}

const binderHints = {
  lambda: "a lambda binds one undotted name, `x` or `+x`; for two, write `x => y => body`",
  let: "a let with a type, a `-` or several sides binds only undotted names, and no pattern",
  do: "a `do` statement binds one undotted name, `x` or `+x`",
  rewrite: "the equation of a rewrite takes one plain name: `%name@proof : motive`",
};

function patternAdvice(span: Span): Pick<Wording, "hint" | "fix"> {
  const text = spanText(span);
  const sum = /^(\d+)n? *\+ *(\w+)$/.exec(text) ?? /^(?=\w+ *\+ *(\d+)n?$)(\w+)/.exec(text);
  if (sum !== null) {
    const successor = `${sum[1]}n+${sum[2]}`;
    return { hint: `write ${quoted(successor)}, with no spaces`, fix: replace(span, successor) };
  }
  if (/^[\w.]+\(/.test(text)) return { hint: "a constructor takes braces, as in `Some{x}`" };
  if (/^[^"']*\|/.test(text)) return { hint: "a pattern has no alternatives: write a case for each" };
  return { hint: "a pattern is a variable, a literal, or a constructor over patterns" };
}

function countAdvice(span: Span): Pick<Wording, "hint" | "fix"> {
  const text = spanText(span);
  if (/\sif\s/.test(text))
    return { hint: "a case has no guard: pass the condition to a helper def that matches on it" };
  const successors = text.replace(/(?<![\w.])(\d+)\+(?=\+?[A-Za-z_])/g, "$1n+");
  if (successors !== text)
    return { hint: "a successor is written `1n+p`, with an `n`", fix: replace(span, successors) };
  if (/[^,\s]\s+[([]/.test(text))
    return { hint: "put a comma before a tuple or a list, or it is read as a call or an index" };
  return { hint: "give one pattern for each value, with `_` for any that does not matter" };
}

function unknownPattern(
  { span, name, implicit, found }: ProblemOf<"unknown-pattern">,
  program: Program,
  module: Module,
): Wording {
  const spell = spelling(program, module);
  const members = (implicit || !maySuggest(program) ? [] : program.modules.toReversed())
    .flatMap(({ declarations }) => declarations)
    .flatMap((declaration) => (declaration.kind === "datatype" ? declaration.constructors : []))
    .filter((member) => isVisible(member.name, module));
  const fitting = members.filter(({ fields }) => fields.length === found).map((member) => spell(member.name));
  const isBelow = members.some((member) => spell(member.name) === name);
  const advice = isBelow ? undefined : suggestConstructor(name, fitting, span);
  return {
    message: `there is no constructor ${quoted(name)}${isBelow ? " above this pattern" : ""}`,
    ...(advice ?? { hint: "a pattern's datatype must be declared above it, or in an import" }),
  };
}

function missingResultType(
  { span, name, bare }: ProblemOf<"missing-result-type">,
  program: Program,
  module: Module,
): Coded {
  const laws = (bare && maySuggest(program) ? program.openLaws : []).filter((law) => isVisible(law.name, module));
  const openLaws = laws.map((law) => spelling(program, module)(law.name));
  if (!bare || (openLaws.length === 0 && span.source.text.startsWith("()", span.end))) {
    return {
      message: `${quoted(name)} needs a result type`,
      hint: "Bend infers none: write `-> Type` after the parameters",
    };
  }
  const others = openLaws.length > 0 ? `no proof is given for ${listed(openLaws.map(quoted))}; ` : "";
  const otherwise = `${others}a def that fills no law needs types: ${quoted(`def ${name}(x: A) -> B:`)}`;
  return {
    code: "fill-without-law",
    message: `${quoted(name)} has no types, as if it filled a law, but no law above has that name`,
    ...(openLaws.includes(name)
      ? { hint: "move it below its law" }
      : (suggest(name, openLaws, span) ?? { hint: otherwise })),
  };
}

function matchOnComputed({ span, what, isLet }: ProblemOf<"match-on-computed">): Wording {
  const subject = excerpt(span, "this term");
  if (!isLet && /^\(\w+(?:, *\w+)+\)$/.test(spanText(span))) {
    const separate = spanText(span).slice(1, -1);
    return {
      message: "a tuple built on the spot cannot be matched",
      hint: `match its parts side by side, ${quoted(`match ${separate}:`)}, and give each case a pattern for each`,
    };
  }
  const verb = isLet ? "taken apart" : "matched";
  const reason = {
    term: "is computed",
    global: "is not a variable",
    let: "is bound by a let",
    lambda: "is bound by a lambda or a `do` statement",
  }[what];
  return {
    message: `only a def's parameter or a pattern's field can be ${verb}, but ${subject} ${reason}`,
    hint:
      what === "global"
        ? "check its spelling, or pass it to a helper def that matches on its parameter"
        : "pass it to a helper def that matches on its parameter, or apply a matcher: " +
          "`{\\{True: a; False: b} : Bool -> T}(value)`",
  };
}

function matchOutOfOrder({ name, cause }: ProblemOf<"match-out-of-order">): Wording {
  const variable = quoted(name);
  const because = (message: string, note: string, hint: string): Wording => {
    return { message: `${variable} ${message}`, related: [{ span: cause.span, message: note }], hint };
  };
  switch (cause.kind) {
    case "later-split":
      return because(
        "is matched after a variable that is declared after it",
        "matched first",
        `variables are matched in the order of their declaration: match ${variable} first, or reorder the parameters`,
      );
    case "split":
      return because("is already matched here", "matched first", "match its fields, or write a nested pattern");
    case "let":
      return because(
        "cannot be matched after a let",
        "the let",
        `move the let inside the cases; to reuse a variable, mark it with \`+\` where it is bound`,
      );
    case "term":
      return {
        message: `${variable} cannot be matched inside a lambda, a rewrite or parentheses`,
        hint: "move the match out to the start of the def's body, or to a helper def",
      };
  }
}
