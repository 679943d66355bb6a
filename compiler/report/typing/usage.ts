// The wording of variables that are used more often than their quantity allows.

import type { Binder } from "../../core/terms.js";
import type { Local } from "../../kernel/values.js";
import type { Label } from "../../source/diagnostic.js";
import { insertion, replace } from "../../source/edits.js";
import { type Span, spanText } from "../../source/source.js";
import { quoted } from "../wording.js";
import { adviseShortCall } from "./calls.js";
import { isData, whyNotData } from "./kinds.js";
import { type Advice, isWritten, type ProblemOf, type Scene, type Wording } from "./scene.js";

export function usedTwice(scene: Scene, { local, firstUse, span }: ProblemOf<"used-twice">): Wording {
  const { binder } = local;
  // Uses are counted in the order of checking, which is not always that of the text.
  const [first, second] =
    firstUse.source === span.source && firstUse.start > span.start ? [span, firstUse] : [firstUse, span];
  const [firstName, secondName] = [first, second].map((use) => nameAt(use) ?? binder.name);
  const name = firstName === secondName ? firstName : binder.name;
  const through = (used: string): string => (used === name ? "" : `, as a part of ${quoted(used)}`);
  const isOnePlace = first.source === second.source && first.start === second.start;
  return {
    code: "used-twice",
    message: `${name === "_" ? "a field" : quoted(name)} is used twice, but it can be used at most once`,
    span: second,
    label: isOnePlace ? "this is copied into a function that uses it twice" : `used again here${through(secondName)}`,
    related: isOnePlace ? [] : [{ span: first, message: `first used here${through(firstName)}` }],
    ...adviseReuse(scene, local, [name, firstName, secondName]),
  };
}

function nameAt(span: Span): string | undefined {
  return /^[\w.]+$/.exec(spanText(span))?.[0];
}

function adviseReuse(scene: Scene, local: Local, names: readonly string[]): Advice {
  if (!isData(scene, local.type)) return { hint: whyNotData(scene, local.type) };
  const { declaration } = scene.setting;
  const parameters = scene.parameters(declaration.name).map(({ binder }) => binder);
  const whole = names.find((name) => name !== local.binder.name);
  const isOwn = isWritten(local.binder) && names[0] === local.binder.name;
  const binder = isOwn ? local.binder : parameters.find(({ name }) => name === whole);
  if (binder === undefined)
    return { hint: `mark it \`+${whole ?? local.binder.name}\` where it is bound, to reuse it` };
  const clause = clauseOf(scene, binder);
  const { span, name } = clause ?? binder;
  const hint = clause ? `write \`for +${name}\` in the law to reuse it` : `declare it as \`+${name}\` to reuse it`;
  return { hint, fix: scene.isEditable(span) ? [insertion(span.source, span.start, "+")] : undefined };
}

/** A fill's parameters take their quantities from the law. This is the clause of `binder`, if it is one of them. */
function clauseOf(scene: Scene, binder: Binder): Binder | undefined {
  const { declaration } = scene.setting;
  if (declaration.kind !== "fill" || binder.span.source !== declaration.span.source) return undefined;
  const before = binder.span.source.text.slice(declaration.nameSpan.end, binder.span.start).replace(/#.*/g, "");
  if (before.includes(")") || binder.span.start < declaration.nameSpan.end) return undefined;
  return scene.parameters(declaration.name)[before.match(/[\w.]+/g)?.length ?? 0]?.binder;
}

export function erasedUse(scene: Scene, { local }: ProblemOf<"erased-use">): Wording {
  const name = nameAt(scene.span) ?? local.binder.name;
  const isPart = name !== local.binder.name && scene.parent?.kind === "constructor";
  const isEvidence = scene.parent?.kind === "rewrite";
  const head = scene.whnf(local.type);
  const isType = head?.kind === "kind" || head?.kind === "quant";
  const subject = `${isPart ? "a part of " : ""}${quoted(name)}`;
  return {
    code: "erased-use",
    message: `${subject} is erased, so it cannot be used ${isEvidence ? "to rewrite" : "as a value"}`,
    label: isType ? "even a type counts as a value here" : "used here",
    ...(adviseShortCall(scene) ?? adviseErased(scene, local.binder)),
  };
}

export function erasedScrutinee(scene: Scene, { binder, term }: ProblemOf<"erased-scrutinee">): Wording {
  const written = (term.kind === "matcher" || term.kind === "emptyMatcher" ? term.scrutinee : undefined) ?? binder;
  return {
    code: "erased-scrutinee",
    message: `${written.name === "_" ? "this value" : quoted(written.name)} is erased, so it cannot be matched`,
    span: written === binder ? scene.span : written.span,
    ...adviseErased(scene, binder),
  };
}

function adviseErased(scene: Scene, binder: Binder): Advice & { related?: Label[] } {
  const { span, name } = clauseOf(scene, binder) ?? binder;
  const rule = "an erased variable may appear only in types, and as an argument for an erased parameter";
  const sign = span.source.span(Math.max(span.start - 1, 0), span.start);
  if (spanText(sign) !== "-" || !scene.isEditable(span)) return { hint: rule };
  return {
    related: [{ span: span.source.span(sign.start, span.end), message: "erased here" }],
    hint: `${rule}\nremove the \`-\` from ${quoted(`-${name}`)} to keep its value`,
    fix: replace(sign, ""),
  };
}

export function strayMark(scene: Scene, { name }: ProblemOf<"stray-mark">): Wording {
  const text = spanText(scene.span);
  return {
    code: "stray-mark",
    message: `${quoted(`+${name}`)} marks a variable where it is bound, and cannot stand where it is used`,
    hint: `write ${quoted(name)} here; to add, put a space after the \`+\``,
    fix: text.startsWith("+") ? replace(scene.span, text.replace(/^\++/, "")) : undefined,
  };
}
