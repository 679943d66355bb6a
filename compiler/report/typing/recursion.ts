// The wording of what keeps programs finite: recursion that does not descend, and defs used above their definition.

import type { Declaration } from "../../core/declarations.js";
import { literalNames } from "../../core/names.js";
import type { Column } from "../../kernel/descent.js";
import { construction, type Value } from "../../kernel/values.js";
import type { Edit } from "../../source/diagnostic.js";
import { insertion, newlineOf } from "../../source/edits.js";
import { spanText } from "../../source/source.js";
import { excerpt, quoted } from "../wording.js";
import type { ProblemOf, Scene, Wording } from "./scene.js";

const FUEL = "where nothing gets smaller, add a first parameter `fuel: Nat`, match on it, and pass its predecessor";

export function noDescent(scene: Scene, { name, columns, args, at, term }: ProblemOf<"no-descent">): Wording {
  const def = scene.name(name);
  if (args.length === 0 && columns.length > 0) {
    return {
      code: "no-descent",
      message: `${def} is used as a value in its own body, so nothing shows that it ends`,
      hint: `call it on a smaller argument, under a lambda if need be: ${quoted(`x => ${scene.spell(name)}(…)`)}`,
    };
  }
  const headline = `this call of ${def} might never end`;
  const live = [...columns.keys()].filter((index) => columns[index].quantity !== "erased");
  const parameter = (index: number): string => {
    const binder = scene.parameters(name)[index]?.binder ?? columns[index].binder;
    return binder && binder.name !== "_" ? quoted(binder.name) : `parameter ${index + 1}`;
  };
  // A match on a `U32` literal splits it into bits, which the user never wrote.
  const isWord = (index: number): boolean => columns[index].name === literalNames.U32;
  const matched = live.find((index) => columns[index].fields.length > 0 && !isWord(index));
  const advice =
    matched === undefined
      ? live.some(isWord)
        ? "a smaller `U32` is no part of a larger one: count with a `Nat`, and pass the `p` of `case 1n+p:`"
        : "match on a parameter, and pass one of its fields, such as the `p` of `1n+p`"
      : `pass a variable from the pattern of ${parameter(matched)} itself, with every earlier argument unchanged`;
  if (at === undefined) {
    return { code: "no-descent", message: `${headline}: no argument gets smaller`, hint: `${advice}\n${FUEL}` };
  }
  const shrinks = live.find((index) => index > at && args[index] && isPartOf(scene, args[index], columns[index]));
  const was = isWord(at) ? parameter(at) : scene.mention(patternOf(columns[at]));
  const isComputed = scene.expose(args[at]).kind === "call";
  const span = term.kind === "call" ? term.args[at]?.span : undefined;
  const lines = [`${headline}: ${excerpt(span ?? term.span, "this argument")} is not a part of ${was}`];
  lines.push("arguments are compared from the left, and each must stay the same until one is a part of what it was");
  if (isComputed) lines.push("the result of a call never counts as a part, whatever it computes");
  return {
    code: "no-descent",
    message: lines.join("\n"),
    span,
    label: was === parameter(at) ? `passed as ${was}` : `passed as ${parameter(at)}, which is ${was} here`,
    hint:
      shrinks === undefined
        ? `${advice}\n${FUEL}`
        : `${parameter(shrinks)} does get smaller: declare it before ${parameter(at)}`,
  };
}

function patternOf({ name, fields, variable }: Column): Value {
  return name === undefined ? (variable ?? { kind: "hole", name: "…" }) : construction(name, fields.map(patternOf));
}

function isPartOf(scene: Scene, argument: Value, column: Column): boolean {
  const head = scene.expose(argument);
  const holds = ({ variable, fields }: Column): boolean => variable === head || fields.some(holds);
  return column.fields.some(holds);
}

export function notAvailable(scene: Scene, { name }: ProblemOf<"not-available">): Wording {
  const { program, declaration } = scene.setting;
  const used = scene.name(name);
  const global = scene.book.global(name);
  const definition = scene.book.fill(name) ?? (global?.kind === "def" ? global : undefined);
  if (definition === undefined) {
    const header = quoted(`def ${scene.spell(name)}(…):`);
    return {
      code: "law-not-proved",
      message: `the law ${used} is not proved, so it cannot be used yet`,
      related: global ? [{ span: global.nameSpan, message: "stated here" }] : [],
      hint: `prove it above this use, with ${header}; its body may be \`?TODO\` for now`,
    };
  }
  const user = scene.name(declaration.name);
  if (name === declaration.name) {
    return { code: "no-descent", message: `${used} passes itself to a template, so nothing shows that it ends` };
  }
  if (program.mentions(definition).includes(declaration.name)) {
    return {
      code: "mutual-recursion",
      message: `${user} and ${used} use each other, but a def can only call itself and the defs above it`,
      related: [{ span: definition.nameSpan, message: `defined here, and uses ${user}` }],
      hint:
        "merge the two into one def with a parameter that says which is meant, " +
        "or pass one to the other as a function",
    };
  }
  return {
    code: "used-before-definition",
    message: `${used} is used above its ${definition.kind === "fill" ? "proof" : "definition"}`,
    related: [{ span: definition.nameSpan, message: `${definition.kind === "fill" ? "proved" : "defined"} here` }],
    hint: `move ${used} above ${user}: code can only call what is already defined`,
    fix: moveAbove(scene, definition),
  };
}

/** Moves `later` with its comment above the declaration at fault, if it needs nothing that lies between the two. */
function moveAbove(scene: Scene, later: Declaration): Edit[] | undefined {
  const { program, module, declaration } = scene.setting;
  const { source } = declaration.span;
  const isBetween = ({ span }: Declaration): boolean =>
    span.start >= declaration.span.start && span.end <= later.span.start;
  const needs = new Set(program.mentions(later));
  const isBlocked = module.declarations.some(
    (other) => isBetween(other) && (needs.has(other.name) || other.name === later.name),
  );
  if (later.span.source !== source || isBlocked) return undefined;
  const [target, from] = [declaration, later].map(({ span }) => {
    let { line } = source.position(span.start);
    while (line > 1 && source.lineText(line - 1).startsWith("#")) line--;
    return source.offset({ line, column: 1 });
  });
  if ([declaration, later].some(({ span }) => source.position(span.start).column > 1)) return undefined;
  const moved = source.span(from, later.span.end);
  const gap = newlineOf(source).repeat(2);
  const removed = source.span(source.text.slice(0, from).trimEnd().length, moved.end);
  return [insertion(source, target, spanText(moved) + gap), { span: removed, text: "" }];
}
