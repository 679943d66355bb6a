// Small pieces of English that every message shares.

import { distance } from "fastest-levenshtein";
import { type Span, spanText } from "../source/source.js";

export function quoted(text: string): string {
  return `\`${text}\``;
}

/** "1 field", "2 fields", "no fields". */
export function plural(count: number, noun: string): string {
  return `${count === 0 ? "no" : count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a", "a and b", "a, b and c". Past `most` items, the rest are counted. */
export function listed(items: readonly string[], conjunction = "and", most = 8): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

/** The quoted source of `span` if that fits in a sentence, or else `otherwise`. */
export function excerpt(span: Span, otherwise: string): string {
  const text = span.end - span.start > 40 ? "" : spanText(span);
  return text === "" || text.includes("\n") ? otherwise : quoted(text);
}

/** The candidate that `name` most likely misspells, if any is close enough. The first wins a tie. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const lastWord = name.slice(name.lastIndexOf(".") + 1);
  let best: string | undefined;
  let bestCost = Math.floor(Math.min(Math.max(lastWord.length, 3), 9) / 3) + 0.75;
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > bestCost) continue;
    const cost = spellingCost(name.toLowerCase(), candidate.toLowerCase());
    if (cost < bestCost && cost < name.length) [best, bestCost] = [candidate, cost];
  }
  return best;
}

/** The edit distance, with two swapped letters as one slip. */
function spellingCost(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && [...a].sort().join() === [...b].sort().join() ? 1 : edits;
}
