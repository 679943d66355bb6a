// Two values that should have been the same, one above the other, with the part that differs marked.

import type { Place } from "../../core/print.js";
import type { Binder, Term } from "../../core/terms.js";
import { subterms } from "../../core/traverse.js";
import type { Value } from "../../kernel/values.js";
import { widthOf } from "../columns.js";
import type { View } from "../view.js";
import { quoted } from "../wording.js";
import { whyStuck } from "./stuck.js";

/** Two subterms in the same position, and the view from there. */
export type Parts = Readonly<{ view: View; terms: readonly [Term, Term] }>;

export type Row = readonly [label: string, text: string, marked?: Place];

const WIDTH = 100;
const DEEPEST = 250;

/** The pairs of subterms on the way to the first difference, from the whole terms inwards. */
export function pathToDifference(view: View, a: Term | undefined, b: Term | undefined): Parts[] {
  const path: Parts[] = [];
  let parts: Parts | undefined = a && b && { view, terms: [a, b] };
  for (; parts !== undefined && path.length < DEEPEST; parts = firstDifference(parts)) path.push(parts);
  return path;
}

/** The rows for the two ends of `path`. */
export function contrastRows(path: readonly Parts[], labels: readonly [string, string]): Row[] {
  if (path.length === 0) return labels.map((label) => [label, "…"]);
  const layouts = path[0].terms.map((term) => path[0].view.layOut(term));
  const shown = (side: number) => (parts: Parts) => layouts[side].places.has(parts.terms[side]);
  const inner = path.slice(1).findLast((parts) => shown(0)(parts) && shown(1)(parts));
  const texts = layouts.map(({ text }) => text);
  if (texts[0] === texts[1])
    return [
      ["both", texts[0]],
      ["", "(they differ in a part that is not shown)"],
    ];
  let places = layouts.map(({ places }, side) => inner && places.get(inner.terms[side]));
  if (places.every((place, side) => texts[side][place?.start ?? 0] === '"')) places = pastCommonStart(texts, places);
  return labels.map((label, side) => [label, texts[side], places[side]]);
}

/** The first character at which two texts differ, counted from their marks. */
function pastCommonStart(texts: readonly string[], places: readonly (Place | undefined)[]): Place[] {
  const starts = places.map((place) => place?.start ?? 0);
  let common = 0;
  while (starts[0] + common < texts[0].length && texts[0][starts[0] + common] === texts[1][starts[1] + common])
    common++;
  return starts.map((start) => ({ start: start + common, end: start + common + 1 }));
}

/** Lines that show two types, where they differ, what the differing parts reduce to, and why they go no further. */
export function contrastTypes(view: View, labels: readonly [string, string], a: Value, b: Value): string[] {
  const path = pathToDifference(view, view.folded(a), view.folded(b));
  const lines = table(contrastRows(path, labels));
  const last = path.at(-1);
  if (last === undefined) return lines;
  const [first, second] = last.terms.map((term) => last.view.evaluate(term));
  const deeper = pathToDifference(last.view, last.view.reduced(first), last.view.reduced(second));
  const changed = deeper[0]?.terms.map((term, side) => last.view.print(term) !== last.view.print(last.terms[side]));
  if (changed?.includes(true) && deeper.length > 1) {
    lines.push(
      path.length > 1 ? "the marked parts reduce to" : "these reduce to",
      ...table(contrastRows(deeper, labels)),
    );
  } else if (path.length > 1) {
    for (const [side, value] of [first, second].entries()) {
      const reduced = last.view.print(deeper[0]?.terms[side]);
      const worthSaying = changed?.[side] && reduced.length < WIDTH / 2 && !isType(deeper[0].terms[side]);
      if (worthSaying) lines.push(`${last.view.mention(value)} reduces to ${quoted(reduced)}`);
    }
  }
  return [...lines, ...stuckParts(deeper).map(({ reason }) => reason)];
}

/** Why the two parts at the end of `path`, or else the nearest pair round them, do not reduce. */
export function stuckParts(path: readonly Parts[]): NonNullable<ReturnType<typeof whyStuck>>[] {
  for (const { view, terms } of path.toReversed()) {
    const blocks = terms.flatMap((term) => whyStuck(view, view.evaluate(term)) ?? []);
    if (blocks.length > 0) return blocks.filter(({ reason }, at) => at === 0 || reason !== blocks[0].reason);
  }
  return [];
}

/** Rows with their texts aligned. A long text keeps the stretch round its mark. */
export function table(rows: readonly Row[]): string[] {
  const labelWidth = Math.max(...rows.map(([label]) => label.length));
  return rows.flatMap(([label, text, marked]) => {
    const from = marked && text.length > WIDTH && marked.end > WIDTH ? Math.max(marked.start - WIDTH / 2, 0) : 0;
    const to = marked ? from + WIDTH : 4 * WIDTH;
    const lead = `  ${label.padEnd(labelWidth)}  ${from > 0 ? "…" : ""}`;
    const line = lead + text.slice(from, to) + (to < text.length ? "…" : "");
    if (marked === undefined) return [line];
    const indent = " ".repeat(widthOf(lead + text.slice(from, marked.start)));
    return [line, indent + "^".repeat(widthOf(text.slice(marked.start, Math.min(marked.end, to))))];
  });
}

function isType(term: Term): boolean {
  return term.kind === "datatype" || term.kind === "functionType";
}

function firstDifference({ view, terms: [a, b] }: Parts): Parts | undefined {
  if (!haveSameHead(a, b)) return undefined;
  const others = subterms(b);
  for (const [at, subterm] of subterms(a).entries()) {
    const binder = binderOver(a, subterm);
    const inner = binder ? view.under(binder) : view;
    const terms = [subterm, others[at]] as const;
    const same =
      inner.print(terms[0]) === inner.print(terms[1]) ||
      inner.equal(inner.evaluate(terms[0]), inner.evaluate(terms[1]));
    if (!same) return { view: inner, terms };
  }
  return undefined;
}

function binderOver(term: Term, subterm: Term): Binder | undefined {
  if (term.kind === "lambda") return term.binder;
  return term.kind === "functionType" && subterm === term.codomain ? term.binder : undefined;
}

function haveSameHead(a: Term, b: Term): boolean {
  if (a.kind !== b.kind || a.kind === "let" || subterms(a).length !== subterms(b).length) return false;
  if (a.kind === "functionType" && b.kind === "functionType") return a.binder.quantity === b.binder.quantity;
  if (a.kind === "call" && b.kind === "call") return haveSameHead(a.callee, b.callee);
  if (a.kind === "variable" && b.kind === "variable") return a.index === b.index;
  // `Type` and `Data` print as single words.
  if (a.kind === "kind") return false;
  return !("name" in a && "name" in b) || a.name === b.name;
}
