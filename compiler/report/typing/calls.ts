// The wording of calls and constructors that have too few or too many arguments, and of terms that need a type.

import type { Name } from "../../core/names.js";
import { printTerm, SIGNS } from "../../core/print.js";
import type { CallTerm, Term } from "../../core/terms.js";
import { type Value, variable } from "../../kernel/values.js";
import { insertion, replace } from "../../source/edits.js";
import { joinSpans, type Span, spanText } from "../../source/source.js";
import { excerpt, listed, plural, quoted } from "../wording.js";
import { guessErased, guessType } from "./guesses.js";
import { type Advice, isWritable, isWritten, type ProblemOf, type Scene, type Wording } from "./scene.js";

/** `name(-A: Type, x: A)`, as the reader's file would write it. */
export function signature(scene: Scene, name: Name, parameters = scene.parameters(name), brackets = "()"): string {
  const global = scene.book.global(name);
  const templates = brackets === "()" && global?.kind !== "datatype" ? (global?.templateCount ?? 0) : 0;
  const names = parameters.map(({ binder }) => binder.name);
  const printed = parameters.map(({ binder, type }, at) => {
    const text = printTerm(type, { scope: names.slice(0, at), spell: scene.spell, book: scene.book });
    return `${at < templates ? "~" : SIGNS[binder.quantity]}${binder.name}: ${text.length > 60 ? "…" : text}`;
  });
  return scene.spell(name) + brackets[0] + printed.join(", ") + brackets[1];
}

/** An argument fails in the place of an erased parameter, in a call that is short of arguments. */
export function missingErasedArguments(scene: Scene): Wording | undefined {
  if (scene.argumentOf === undefined) return undefined;
  const { call, name, index } = scene.argumentOf;
  const { arity } = scene.evaluator.definitions.get(name);
  const parameters = scene.parameters(name).slice(0, arity);
  const shortfall = parameters.length - call.args.length;
  const erased = parameters.flatMap(({ binder }, at) => (binder.quantity === "erased" && at >= index ? [at] : []));
  if (shortfall <= 0 || erased[0] !== index || erased.length < shortfall) return undefined;
  const omitted = erased.slice(0, shortfall);
  const names = listed(omitted.map((at) => quoted(parameters[at].binder.name)));
  const guesses = guessErased(scene, parameters, omitted, call.args);
  const fix = guesses && insertArguments(call, omitted, guesses);
  const given = call.args.map(({ span }) => textOrDots(span));
  for (const [at, position] of omitted.entries()) given.splice(position, 0, guesses?.[at] ?? "?");
  const withHoles = given.map((text, at) => (text === "?" ? `?${parameters[at].binder.name}` : text));
  const whole = `${scene.spell(name)}(${withHoles.join(", ")})`;
  return {
    code: "missing-erased-argument",
    message: [
      `this call of ${scene.name(name)} lacks the erased ${shortfall > 1 ? "arguments" : "argument"} ${names}`,
      `  ${signature(scene, name, parameters)}`,
    ].join("\n"),
    span: call.span,
    label: `has ${plural(call.args.length, "argument")} of ${parameters.length}`,
    hint: `Bend infers no arguments, not even types: write ${quoted(whole)}${guesses ? "" : " and fill each hole"}`,
    fix,
  };
}

/** When an argument fails in a call that has too few, the likeliest cause is that one before it was left out. */
export function adviseShortCall(scene: Scene): Advice | undefined {
  if (scene.argumentOf === undefined) return undefined;
  const { call, name } = scene.argumentOf;
  const { arity } = scene.evaluator.definitions.get(name);
  if (call.args.length >= arity) return undefined;
  const counts = `${scene.name(name)} takes ${plural(arity, "argument")} and is given ${call.args.length}`;
  return {
    hint: `${counts}, so one may have been left out\n${signature(scene, name, scene.parameters(name).slice(0, arity))}`,
  };
}

function insertArguments(call: CallTerm, omitted: readonly number[], texts: readonly string[]): Wording["fix"] {
  const { source, start } = call.callee.span;
  const isWrittenAsCall = call.args.every(
    ({ span }) => span.start > start && !/[~(]\s*\($|~$/.test(source.text.slice(start, span.start)),
  );
  if (!isWrittenAsCall || omitted.some((position, at) => position !== omitted[0] + at)) return undefined;
  const next = call.args[omitted[0]];
  return [insertion(next.span.source, next.span.start, texts.map((text) => `${text}, `).join(""))];
}

/** A def is given too few arguments, so it is still a function where its result was meant. */
export function missingArguments(scene: Scene, found: Value, expected: Value): Wording | undefined {
  const { term } = scene;
  const [callee, given] = term.kind === "call" ? [term.callee, term.args.length] : [term, 0];
  if (callee.kind !== "global") return undefined;
  const { arity } = scene.evaluator.definitions.get(callee.name);
  if (given >= arity || countArrows(scene, found) - countArrows(scene, expected) !== arity - given) return undefined;
  const parameters = scene.parameters(callee.name).slice(0, arity);
  const missing = parameters.slice(given).map(({ binder }) => quoted(binder.name));
  return {
    code: "missing-argument",
    message: [
      `${scene.name(callee.name)} takes ${plural(arity, "argument")}, but is given ${given === 0 ? "none" : given}`,
      `  ${signature(scene, callee.name, parameters)}`,
    ].join("\n"),
    label: `expected ${scene.mention(expected)}, but this is still a function`,
    hint: missing.length > 0 ? `pass ${listed(missing)} as well` : undefined,
  };
}

function countArrows(scene: Scene, type: Value): number {
  let count = 0;
  for (let rest = scene.whnf(type); rest?.kind === "functionType" && count < 64; count++) {
    rest = scene.whnf(rest.codomain(variable(rest.binder, scene.locals.length + count, rest.domain)));
  }
  return count;
}

export function notAFunction(scene: Scene, { type, applied, term }: ProblemOf<"not-a-function">): Wording {
  const { callee, args } = term.kind === "call" ? term : { callee: term, args: [] };
  const subject = excerpt(callee.span, "this");
  if (applied === 0) {
    const spaced = /^[ \t]+\(/.test(callee.span.source.text.slice(callee.span.end, term.span.end));
    return {
      code: "not-a-function",
      message: `${subject} has type ${scene.mention(type)}, so it cannot be called`,
      span: callee.span,
      hint: spaced ? "a `(` after a term is a call even after a space: put a comma between the two" : undefined,
    };
  }
  const lines = [`${subject} takes ${plural(applied, "argument")}, but is given ${args.length}`];
  if (callee.kind === "global") lines.push(`  ${signature(scene, callee.name)}`);
  const [first, last] = [args[applied].span, args[args.length - 1].span];
  return {
    code: "too-many-arguments",
    message: lines.join("\n"),
    span: first.source === last.source && first.start <= last.start ? joinSpans(first, last) : term.span,
    label: `the call already has the type ${scene.mention(type)} before this`,
  };
}

export function fieldCount(scene: Scene, { declared, found, term }: ProblemOf<"field-count">): Wording {
  const { name, fields, datatype } = declared;
  const shape = `${scene.spell(name)}{${fields.map(({ binder }) => SIGNS[binder.quantity] + binder.name).join(", ")}}`;
  const extra = term.kind === "constructor" ? term.fields.slice(0, Math.max(found - fields.length, 0)) : [];
  if (term.kind === "constructor" && extra.length > 0 && extra.every((field) => isTypeArgument(scene, field))) {
    const [first, next] = [extra[0].span, term.fields[extra.length]?.span];
    return {
      code: "type-arguments-in-braces",
      message: `a constructor takes only its fields, and not the arguments of its type: ${quoted(shape)}`,
      span: joinSpans(first, extra[extra.length - 1].span),
      label: `the expected type, a ${scene.name(datatype)}, already gives this`,
      hint: "remove it",
      fix: replace(first.source.span(first.start, next?.start ?? term.span.end - 1), ""),
    };
  }
  const hidesErased = found < fields.length && fields.some(({ binder }) => binder.quantity === "erased");
  return {
    code: "field-count",
    message: `${scene.name(name)} has ${plural(fields.length, "field")}, but is given ${found === 0 ? "none" : found}`,
    hint: `it is declared as ${quoted(shape)}${hidesErased ? ", and erased fields are written too" : ""}`,
  };
}

export function isTypeArgument(scene: Scene, term: Term): boolean {
  const head = scene.whnf(scene.evaluate(term));
  const type = head?.kind === "variable" && head.type ? scene.whnf(head.type) : undefined;
  const kinds: (string | undefined)[] = ["datatype", "functionType", "grade", "kind"];
  return kinds.includes(head?.kind) || type?.kind === "kind" || type?.kind === "quant";
}

/** How to write a datatype's arguments, in the short form too if it has one. */
export function typeUsage(scene: Scene, name: Name): string {
  const parameters = scene.parameters(name);
  const others = parameters.slice(
    Math.max(
      parameters.findIndex(({ type }) => type.kind !== "quant"),
      0,
    ),
  );
  const declared = `it is declared as ${quoted(signature(scene, name, parameters, "<>"))}`;
  const short = `${scene.spell(name)}<${others.map(({ binder }) => binder.name).join(", ")}>`;
  return others.length < parameters.length ? `${declared}, and may be written ${quoted(short)}` : declared;
}

export function typeArgumentCount(scene: Scene, { name, expected, found }: ProblemOf<"type-argument-count">): Wording {
  const parameters = scene.parameters(name);
  const quantities = parameters.filter(({ type }) => type.kind === "quant").length;
  const isLater = quantities > 0 && found === expected - quantities;
  return {
    code: "type-argument-count",
    message: `${scene.name(name)} takes ${plural(expected, "argument")}, but is given ${found}`,

    hint: isLater
      ? "above a type's declaration its quantities cannot be left out: write `&1` for each"
      : expected === 0
        ? `write ${scene.name(name)} alone`
        : typeUsage(scene, name),
  };
}

export function cannotInfer(scene: Scene): Wording {
  const { parent, term, span } = scene;
  const guess = guessType(scene, term);
  const type = guess !== undefined && isWritable(guess) ? guess : undefined;
  const rebuilt = term.kind === "constructor" && term.rebuilds !== undefined;
  const reason = rebuilt ? "stands for its pattern here, which has no type of its own" : "has no type of its own";
  const binder = parent?.kind === "let" ? parent.binders[parent.values.indexOf(term)] : undefined;
  if (parent?.kind === "let" && binder !== undefined && parent.binders.length === 1) {
    const written = `${SIGNS[binder.quantity]}${binder.name} : ${type ?? "…"} = ${textOrDots(span)}`;
    return {
      code: "let-needs-type",
      message: `${quoted(binder.name)} needs a type, because ${excerpt(span, "its value")} ${reason}`,
      hint: `state the type: ${quoted(written)}`,
      fix: type && isWritten(binder) ? [insertion(binder.span.source, binder.span.end, ` : ${type}`)] : undefined,
    };
  }
  const annotated = `{${excerpt(span, "") ? spanText(span) : "…"} : ${type ?? "…"}}`;
  return {
    code: "cannot-infer",
    message: `${excerpt(span, "this term")} ${reason}, and nothing here says which type to expect`,
    hint: `annotate it, with braces: ${quoted(annotated)}`,
  };
}

/** The source of `span`, if it is short enough to stand in a hint. */
function textOrDots(span: Span): string {
  return excerpt(span, "") ? spanText(span) : "…";
}
