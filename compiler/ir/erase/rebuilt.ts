// In an arm, the matched variable stands for its constructor over its fields (`tree.rebuild`). This finds the
// variable again, so that nothing is copied: neither a cell, nor the 32 bits of a word, nor the halves of an array.

import type { Name } from "../../core/names.js";
import type { Derivation } from "../../kernel/derivation.js";
import { depthOf } from "../../kernel/values.js";
import type { Variable } from "../expressions.js";
import type { CaseTree } from "./case-trees.js";
import type { Place } from "./places.js";

export type Matched = Readonly<{ place: Place; tree: CaseTree }>;
/** What a variable of the source stands for. An erased one stands for nothing. */
export type Binding = Matched | { readonly variable: Variable; isUsed: boolean } | undefined;

export function levelOf({ context }: Derivation, index: number): number {
  return depthOf(context) - 1 - index;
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
  find(derivation: Derivation, name: Name, written: string | undefined): Matched | undefined {
    const equal = this.places.get(name)?.filter(({ place }) => this.denotes(derivation, place)) ?? [];
    return equal.find(({ place }) => place.name === written) ?? equal[0];
  }

  private denotes(derivation: Derivation, place: Place): boolean {
    const { term, parts } = derivation;
    if (term.kind === "variable") {
      const binding = this.scope[levelOf(derivation, term.index)];
      return binding !== undefined && "place" in binding && binding.place === place;
    }
    if (term.kind !== "constructor" || term.name !== place.known) return false;
    return place.fields(term.name).every((field, index) => field === undefined || this.denotes(parts[index], field));
  }
}
