// Finds the declarations that need no check, because they passed in an earlier program and nothing they reach differs.
//
// A check depends only on the declarations that it can reach through references, and on their order. So a name is
// changed if its declaration or fill is new, gone, different, moved or failed, and so is whatever refers to it.

import type { Declaration } from "../core/declarations.js";
import type { Name, Namespace } from "../core/names.js";
import { addTo } from "../source/lists.js";
import type { Checked, Recall } from "./checking.js";
import { referencesOf, sameMeaning } from "./compare.js";
import { namesOf, type Unit } from "./unit.js";

/** A file is known by its namespace, which is the root for any entry file. */
type Units = ReadonlyMap<Namespace, Unit>;

/** What is kept of a checked program. Both maps are in load order. */
export type Precedent = Readonly<{ units: Units; checked: ReadonlyMap<Namespace, readonly Checked[]> }>;

export function recallFrom(precedent: Precedent, units: Units): Recall {
  const changed = new Set<Name | Namespace>();
  const kept = new Map<Declaration, readonly Name[]>();
  const noteChange = (declaration: Declaration): void => {
    for (const name of namesOf(declaration)) changed.add(name);
  };

  const unmatched = new Map([...precedent.checked.values()].flat().map((item, position) => [item, position]));
  let latest = -1;
  for (const [namespace, unit] of units) {
    if (unit.kind === "shelved") continue;
    const earlier = counterparts(precedent.checked.get(namespace) ?? []);
    for (const [index, declaration] of unit.declarations.entries()) {
      const match = earlier(declaration, index);
      const position = (match?.passed ? unmatched.get(match) : undefined) ?? -1;
      if (match && position > latest && sameMeaning(match.declaration, declaration)) {
        latest = position;
        unmatched.delete(match);
        kept.set(declaration, match.mentions);
      } else {
        noteChange(declaration);
      }
    }
  }
  for (const { declaration } of unmatched.keys()) noteChange(declaration);
  for (const [namespace, unit] of [...units, ...precedent.units]) {
    if (unit.kind === "shelved" && units.get(namespace) !== precedent.units.get(namespace)) changed.add(namespace);
  }

  spread(changed, kept);
  return (declaration) => kept.get(declaration);
}

/** Finds the earlier declaration of the same name and kind, which is most often at the same index. */
function counterparts(earlier: readonly Checked[]): (declaration: Declaration, index: number) => Checked | undefined {
  let byName: Map<Name, Checked>[] | undefined;
  const table = (isFill: boolean): Map<Name, Checked> =>
    new Map(
      earlier
        .filter(({ declaration }) => (declaration.kind === "fill") === isFill)
        .map((item) => [item.declaration.name, item]),
    );
  return (declaration, index) => {
    if (earlier[index]?.declaration === declaration) return earlier[index];
    byName ??= [table(false), table(true)];
    return byName[Number(declaration.kind === "fill")].get(declaration.name);
  };
}

/** Removes from `kept` whatever reaches something in `changed`. */
function spread(changed: Set<Name | Namespace>, kept: Map<Declaration, unknown>): void {
  const users = new Map<Name | Namespace, Declaration[]>();
  for (const declaration of kept.keys()) {
    for (const used of referencesOf(declaration)) addTo(users, used, declaration);
  }
  for (const used of changed) {
    for (const user of users.get(used) ?? []) {
      if (kept.delete(user)) for (const name of namesOf(user)) changed.add(name);
    }
  }
}
