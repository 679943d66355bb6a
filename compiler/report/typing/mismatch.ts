// The wording of a term that does not have the type expected of it, and of the usual reasons why.

import type { Term } from "../../core/terms.js";
import { fieldTypes } from "../../kernel/fields.js";
import { type Data, type FunctionType, type Value, variable } from "../../kernel/values.js";
import { insertion, replace, surround } from "../../source/edits.js";
import { spanText } from "../../source/source.js";
import type { View } from "../view.js";
import { excerpt, listed, plural, quoted } from "../wording.js";
import { adviseShortCall, missingArguments, missingErasedArguments } from "./calls.js";
import { contrastTypes, pathToDifference, stuckParts } from "./contrast.js";
import { evidentType } from "./guesses.js";
import { kindMismatch } from "./kinds.js";
import { literalType, respelt } from "./literals.js";
import { typeArgumentsInBraces } from "./names.js";
import { canFlip, flipped, shortText, symmetric } from "./proofs.js";
import { type Advice, isWritable, type ProblemOf, type Scene, type Wording } from "./scene.js";
import { adviseOrder, whyStuck } from "./stuck.js";

const WRITTEN_AS_LITERALS = new Set(["Nat", "U32", "F32", "Char", "String"]);

const CONVERSIONS = new Map([
  ["U32 Nat", "U32.to_nat"],
  ["Nat U32", "U32.from_nat"],
  ["U32 F32", "U32.to_f32"],
  ["F32 U32", "F32.to_u32"],
  ["Bool U32", "Bool.to_u32"],
  ["Char U32", "Char.to_u32"],
  ["Nat String", "Nat.show"],
  ["U32 String", "U32.show"],
  ["F32 String", "F32.show"],
]);

export function typeMismatch(scene: Scene, { expected, found }: ProblemOf<"type-mismatch">): Wording {
  const particular =
    missingErasedArguments(scene) ?? missingArguments(scene, found, expected) ?? kindMismatch(scene, found, expected);
  if (particular) return particular;
  const [wanted, given] = [scene.mention(expected), scene.mention(found)];
  const subject = excerpt(scene.span, "this");
  if (scene.whnf(expected)?.kind === "kind" && scene.whnf(found)?.kind !== "functionType") {
    return {
      code: "type-mismatch",
      message: `expected a type, but ${subject} is a value of type ${given}`,
      label: role(scene),
    };
  }
  const details = contrastTypes(scene, ["expected", "found"], expected, found);
  const fitsOnALine = wanted.length + given.length < 90 && wanted !== given;
  const headline = fitsOnALine
    ? `expected ${wanted}, but ${subject} has type ${given}`
    : `${subject} does not have the type that is expected here`;
  return {
    code: "type-mismatch",
    message: [headline, ...(fitsOnALine && details.length === 2 ? [] : details)].join("\n"),
    label: role(scene),
    ...(adviseShortCall(scene) ?? adviseMismatch(scene, found, expected)),
  };
}

/** What the term is for, where its parent says so. */
function role(scene: Scene): string | undefined {
  const { parent, argumentOf, term } = scene;
  if (argumentOf !== undefined) {
    const name = scene.parameters(argumentOf.name)[argumentOf.index]?.binder.name ?? "_";
    return `argument ${name === "_" ? argumentOf.index + 1 : quoted(name)} of ${scene.name(argumentOf.name)}`;
  }
  if (parent?.kind === "constructor" && spanText(parent.span).startsWith(`${scene.spell(parent.name)}{`)) {
    const field = scene.book.constructorNamed(parent.name)?.fields[parent.fields.indexOf(term)];
    return field && `field ${quoted(field.binder.name)} of ${scene.name(parent.name)}`;
  }
  return parent?.kind === "rewrite" && parent.body === term ? "the proof of what is left after the rewrite" : undefined;
}

function adviseMismatch(scene: Scene, found: Value, expected: Value): Advice | undefined {
  const [given, wanted] = [scene.whnf(found), scene.whnf(expected)];
  const { span, term } = scene;
  const order = adviseOrder(scene, found) ?? adviseOrder(scene, expected);
  if (order !== undefined) return { hint: order };
  if (given?.kind === "equation" && scene.fits(flipped(given), expected)) {
    const [before, after] = symmetric(scene, given);
    const hint = `the sides are the other way round: write ${quoted(before + shortText(term, "…") + after)}`;
    return { hint, fix: isWritable(before) && canFlip(scene) ? surround(span, before, after) : undefined };
  }
  if (given?.kind === "datatype" && wanted?.kind === "datatype") {
    const conversion = CONVERSIONS.get(`${given.name.text} ${wanted.name.text}`);
    if (conversion !== undefined && scene.book.global(given.name)?.inBase) {
      const hint = `nothing converts by itself: write ${quoted(`${conversion}(${shortText(term, "…")})`)}`;
      return { hint, fix: surround(span, `${conversion}(`, ")") };
    }
  }
  const wrapper = wanted?.kind === "datatype" ? soleWrapper(scene, found, wanted) : undefined;
  if (wrapper !== undefined) {
    const hint = `put it in a constructor: ${quoted(`${wrapper}{${shortText(term, "…")}}`)}`;
    return { hint, fix: isWritable(wrapper) ? surround(span, `${wrapper}{`, "}") : undefined };
  }
  const action = [found, expected].map((type) => resultOfAction(scene, type));
  if (action[0] && scene.fits(action[0], expected)) {
    return {
      hint: `this is an action: in a \`do\` block, ${quoted(`x : ${scene.show(action[0])} <- …`)} gives its result`,
    };
  }
  if (action[1] && scene.fits(found, action[1])) return adviseValueAsAction(scene);
  if (action[0] && action[1]) return adviseDroppedResult(scene, action[0]);
  if (
    scene.argumentOf?.index === 1 &&
    /^Array\.[gs]et$/.test(scene.argumentOf.name.text) &&
    scene.argumentOf.call.span.start === span.start
  ) {
    const isArray = given?.kind === "datatype" && given.name.text === "Array";
    const otherwise = isArray
      ? "for any other, call `Array.get(T, a, i)` or `Array.set(T, a, i, v)`"
      : "take any other value apart with a `match`";
    return { hint: `\`a[i]\` is for arrays of \`U32\`: ${otherwise}` };
  }
  const path = pathToDifference(scene, scene.reduced(expected), scene.reduced(found));
  if (path.at(-1)?.terms.every((part) => part.kind === "grade")) {
    return {
      hint: "the quantities differ: `D<A>` is `D<&1, A>` and `+D<A>` is `D<&2, A>`, and neither fits the other",
    };
  }
  if (given?.kind === "functionType" && wanted?.kind === "functionType") return adviseWrapping(scene, given, wanted);
  if (given?.kind === "kind" && wanted?.kind !== "kind") return { hint: "this is a type, and a value belongs here" };
  if (action[0] || action[1]) return undefined;
  if (given?.kind === "functionType") return { hint: "this is a function: apply it to its arguments" };
  if (wanted?.kind === "functionType") return { hint: adviseForm(scene, expected) };
  const cause = stuckParts(path)[0]?.cause;
  if (cause?.kind !== "variable") return undefined;
  const name = quoted(cause.binder.name);
  return { hint: `if the types agree for every ${name}, match on it, or rewrite with a lemma that says so` };
}

/** The one constructor of `wanted` that holds just a `found`, such as `Some`. */
function soleWrapper(scene: Scene, found: Value, wanted: Data): string | undefined {
  const datatype = scene.book.global(wanted.name);
  if (datatype?.kind !== "datatype" || (datatype.inBase && WRITTEN_AS_LITERALS.has(datatype.name.text)))
    return undefined;
  const wrappers = datatype.constructors.filter((member) => {
    const types = member.fields.length === 1 && scene.attempt((evaluator) => fieldTypes(evaluator, member, wanted, []));
    return types && scene.fits(found, types[0]);
  });
  return wrappers.length === 1 ? scene.spell(wrappers[0].name) : undefined;
}

function adviseValueAsAction({ span: { source, start } }: Scene): Advice {
  const end = source.text.slice(0, start).trimEnd().length;
  if (!source.text.startsWith("<-", end - 2)) return { hint: "in a `do` block, `return` makes an action of a value" };
  return { hint: "`<-` runs an action; a plain value is bound with `=`", fix: replace(source.span(end - 2, end), "=") };
}

/** A step of a `do` block that binds nothing is expected to give `Unit`. */
function adviseDroppedResult(scene: Scene, result: Value): Advice | undefined {
  const { argumentOf, span } = scene;
  const isStep = argumentOf?.name.text === "IO.bind" && argumentOf.call.span.start === span.start;
  if (!isStep || argumentOf.index !== 2) return undefined;
  const binding = `_ : ${scene.show(result)} <- `;
  return {
    hint: `a step on its own must give \`Unit\`: to drop another result, write ${quoted(`${binding}…`)}`,
    fix: isWritable(binding) ? [insertion(span.source, span.start, binding)] : undefined,
  };
}

export function resultOfAction(view: View, type: Value): Value | undefined {
  const written = view.expose(type);
  return written.kind === "call" && written.definition.name.text === "IO" ? written.args[0] : undefined;
}

/** `conv.invariant`: a function with `+` or `-` parameters passes as a plain one once a lambda wraps it. */
function adviseWrapping(scene: Scene, found: FunctionType, expected: FunctionType): Advice | undefined {
  const names: string[] = [];
  let [given, wanted]: (Value | undefined)[] = [found, expected];
  while (given?.kind === "functionType" && wanted?.kind === "functionType" && !scene.fits(given, wanted)) {
    const needsValue = wanted.binder.quantity === "erased" && given.binder.quantity !== "erased";
    if (needsValue || !scene.fits(wanted.domain, given.domain) || names.length > 16) return undefined;
    const argument = variable(given.binder, scene.locals.length + names.length, wanted.domain);
    names.push(freshName(scene, names));
    [given, wanted] = [given, wanted].map((type): Value | undefined => scene.whnf(type.codomain(argument)));
  }
  if (!given || !wanted || !scene.fits(given, wanted)) return undefined;
  const [before, after] = [`(${names.map((name) => `${name} => `).join("")}`, `(${names.join(", ")}))`];
  const wrapped = (before + shortText(scene.term, "…") + after).slice(1, -1);
  const hint = `the \`+\` and \`-\` of parameters are part of a function's type, so wrap it: ${quoted(wrapped)}`;
  return { hint, fix: surround(scene.span, before, after) };
}

function freshName(scene: Scene, taken: readonly string[]): string {
  const used = new Set([...taken, ...spanText(scene.span).split(/\W+/)]);
  return [..."xyzw"].find((name) => !used.has(name)) ?? `x${taken.length}_`;
}

export function wrongForm(scene: Scene, expected: Value): Wording {
  const { term } = scene;
  const wanted = scene.whnf(expected);
  const particular =
    missingErasedArguments(scene) ??
    wrongLiteral(scene, expected) ??
    (wanted?.kind === "kind" && term.kind === "constructor" ? typeArgumentsInBraces(scene, term.name) : undefined);
  if (particular) return particular;
  const written = scene.expose(expected);
  const unfolded = wanted && written.kind === "call" && scene.show(wanted) !== scene.show(written);
  const lines = [`expected ${scene.mention(expected)}, but found ${formOf(scene, term)}`];
  if (unfolded && !resultOfAction(scene, expected)) lines.push(`that type reduces to ${scene.mention(wanted)}`);
  const stuck = whyStuck(scene, expected);
  if (stuck) lines.push(stuck.reason);
  return {
    code: "type-mismatch",
    message: lines.join("\n"),
    label: role(scene),
    hint: adviseShortCall(scene)?.hint ?? adviseForm(scene, expected),
  };
}

function adviseForm(scene: Scene, expected: Value): string | undefined {
  const { term, setting } = scene;
  const cause = whyStuck(scene, expected)?.cause;
  if (cause?.kind === "variable") return `match on ${quoted(cause.binder.name)} first, so that the type is known`;
  const order = adviseOrder(scene, expected);
  if (order !== undefined) return order;
  const wanted = scene.whnf(expected);
  const { declaration } = setting;
  const isParameter = term.kind === "lambda" && !spanText(term.span).includes("=>");
  if (declaration.kind === "fill" && isParameter) return "this def has more parameters than its law has `for` clauses";
  if (resultOfAction(scene, expected)) return adviseValueAsAction(scene).hint;
  if (wanted?.kind === "functionType") {
    const name = wanted.binder.name === "_" ? "x" : wanted.binder.name;
    return `a function is needed: start with ${quoted(`${name} =>`)}, or add a parameter to the def`;
  }
  if (wanted?.kind === "equation") return "an equation is proved by `{==}`, a rewrite, a hypothesis or a lemma";
  if (wanted?.kind === "variable") return `${scene.mention(wanted)} may be any type, so only a given value can have it`;
  if (wanted?.kind === "kind") return adviseValueAsType(term);
  return term.kind === "constructor" && !literalType(term) ? constructorsOf(scene, expected) : undefined;
}

function adviseValueAsType(term: Term): string {
  if (term.kind === "lambda") return "the type of a function is written `A -> B`";
  if (term.kind === "constructor" && term.name.text === "Tuple") return "the type of a pair is written `A & B`";
  return "this is a value, and a type belongs here";
}

function formOf(scene: Scene, term: Term): string {
  if (term.kind === "lambda") return "a function";
  if (term.kind === "matcher" || term.kind === "emptyMatcher") return "a match, which takes one more argument";
  if (term.kind === "refl") return "`{==}`, which proves an equation";
  const owner = term.kind === "constructor" ? scene.book.constructorNamed(term.name)?.datatype : undefined;
  const type = literalType(term) ?? (owner && scene.spell(owner));
  const shown = excerpt(term.span, "a value");
  return type === undefined ? shown : `${shown}, which is ${withArticle(type)}`;
}

const withArticle = (type: string): string => `${/^([AEIO]|F32)/.test(type) ? "an" : "a"} ${quoted(type)}`;

/** `1` for `1n`, and the like. */
function wrongLiteral(scene: Scene, expected: Value): Wording | undefined {
  const [type, wanted] = [literalType(scene.term), scene.whnf(expected)];
  if (type === undefined || wanted?.kind !== "datatype" || type === wanted.name.text) return undefined;
  const text = respelt(spanText(scene.span), wanted.name.text);
  if (text === undefined) return undefined;
  const literal = excerpt(scene.span, "here");
  return {
    code: "literal-type",
    message: `expected ${scene.mention(expected)}, but the literal ${literal} is ${withArticle(type)}`,
    label: role(scene),
    hint: `a literal's spelling decides its type: write ${quoted(text)}`,
    fix: replace(scene.span, text),
  };
}

/** A constructor or literal of one datatype, where another is expected. */
export function wrongConstructor(scene: Scene, { name, type }: ProblemOf<"wrong-constructor">): Wording {
  if (!type.excluded.includes(name)) return wrongForm(scene, parameterType(scene) ?? type);
  return {
    code: "type-mismatch",
    message: `an earlier arm has ruled ${scene.name(name)} out of this ${scene.mention(type)}`,
  };
}

/** The type that an argument is checked against, before it was reduced. */
function parameterType(scene: Scene): Value | undefined {
  if (scene.argumentOf === undefined) return undefined;
  const { call, index } = scene.argumentOf;
  const rest = evidentType(scene, { ...call, args: call.args.slice(0, index) });
  const head = rest && scene.whnf(rest);
  return head?.kind === "functionType" ? head.domain : undefined;
}

export function constructorsOf(scene: Scene, type: Value): string | undefined {
  const head = scene.whnf(type);
  const datatype = head?.kind === "datatype" ? scene.book.global(head.name) : undefined;
  if (datatype?.kind !== "datatype") return undefined;
  if (datatype.inBase && WRITTEN_AS_LITERALS.has(datatype.name.text)) return undefined;
  const names = datatype.constructors.map(({ name }) => scene.name(name));
  if (names.length === 0)
    return `nothing has the type ${scene.name(datatype.name)}: what is asked for here does not hold`;
  return `${scene.name(datatype.name)} has ${plural(names.length, "constructor")}: ${listed(names)}`;
}
