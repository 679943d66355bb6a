// Users' text and numbers as TypeScript source. Whatever the text holds, it stays inside its string or comment.

import { isIdentifier } from "./names.js";

/** What is invisible, ends a line or reorders the text around it, and so is written as an escape. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Zl}\p{Zp}]/gu;

function escapeUnits(character: string): string {
  return character.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** `<` is escaped where it could end a `<script>`, and `#` where a tool could take the line for a source map's. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text)
    .replace(UNSEEN, escapeUnits)
    .replace(/<(?=\/script|!--)|[#@](?=\s*source(Mapping)?URL)|@(?=ts-)/gi, escapeUnits);
}

/** One line of a comment, made unable to end the comment or to give orders to a tool, as `@ts-ignore` would. */
export function commentLine(text: string): string {
  return text
    .replaceAll("\t", "  ")
    .replace(UNSEEN, escapeUnits)
    .replace(/(?<=[*<])\//g, "\\/")
    .replace(/([#@])(?=\s*source(Mapping)?URL|__[A-Z_]+__|ts-|jsx|internal|license|preserve)/gi, "$1\\")
    .trimEnd();
}

/** The key of a field in an object literal. A plain `__proto__` there would set the prototype. */
export function propertyKey(name: string): string {
  if (name === "__proto__") return '["__proto__"]';
  return isIdentifier(name) ? name : stringLiteral(name);
}

export function propertyAccess(name: string): string {
  return isIdentifier(name) ? `.${name}` : `[${stringLiteral(name)}]`;
}

/** The digits that read back as exactly this double. */
export function numberLiteral(value: number): string {
  return Object.is(value, -0) ? "-0" : String(value);
}
