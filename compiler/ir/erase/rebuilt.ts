// In an arm, the matched variable stands for its constructor over its fields (`tree.rebuild`). This finds the
// variable again, so that nothing is copied: neither a cell, nor the 32 bits of a word, nor the halves of an array.

import { type Name, root } from "../../core/names.js";
import type { ConstructorTerm, Term } from "../../core/terms.js";
import { type Context, depthOf } from "../../kernel/values.js";
import type { Variable } from "../expressions.js";
import type { CaseTree } from "./case-trees.js";
import type { Place } from "./places.js";

export type Matched = Readonly<{ place: Place; tree: CaseTree }>;
/** What a variable of the source stands for. An erased one stands for nothing. */
export type Binding = Matched | { readonly variable: Variable; isUsed: boolean } | undefined;

export function levelOf(context: Context, index: number): number {
  return depthOf(context) - 1 - index;
}

const ARRAY_LEAF = root.name("ALeaf");

/**
 * Whether a rebuilt variable must really be built again. An array that is matched down to reusable cells may be
 * mentioned twice, and a write to one of the two must not show in the other.
 */
export function mustBeFresh(term: Term): boolean {
  return term.kind === "constructor" && (term.name === ARRAY_LEAF || term.fields.some(mustBeFresh));
}

/** The places whose constructor is known on the branch being erased. */
export class Opened {
  private readonly places = new Map<Name, Matched[]>();

  constructor(private readonly scope: readonly Binding[]) {}

  push(name: Name, matched: Matched): void {
    if (!this.places.get(name)?.push(matched)) this.places.set(name, [matched]);
  }

  pop(name: Name): void {
    this.places.get(name)?.pop();
  }

  /** The place that a constructor term is equal to, if any. */
  find(term: ConstructorTerm, context: Context): Matched | undefined {
    const equal = this.places.get(term.name)?.filter(({ place }) => this.denotes(term, context, place)) ?? [];
    if (equal.length === 0 || mustBeFresh(term)) return undefined;
    return equal.find(({ place }) => place.name === term.rebuilds) ?? equal[0];
  }

  private denotes(term: Term, context: Context, place: Place): boolean {
    if (term.kind === "variable") {
      const binding = this.scope[levelOf(context, term.index)];
      return binding !== undefined && "place" in binding && binding.place === place;
    }
    if (term.kind !== "constructor" || term.name !== place.known) return false;
    return place
      .fields(term.name)
      .every((field, index) => field === undefined || this.denotes(term.fields[index], context, field));
  }
}
