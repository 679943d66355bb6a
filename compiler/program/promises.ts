// Which declarations rely on a promise, and by what route (`verdict.promise`).

import type { Book } from "../core/book.js";
import type { Declaration, Def, Fill } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import { addTo } from "../source/lists.js";
import type { Checked } from "./checking.js";
import type { Reliance } from "./program.js";

export function isPromise(declaration: Declaration | undefined): declaration is Def | Fill {
  if (declaration === undefined || !("body" in declaration)) return false;
  return declaration.body.unsafe || (declaration.body.foreign.length > 0 && !declaration.inBase);
}

/** The names of `checked` that are promises, or that reach one or a name in `known`. They keep their order. */
export function reliantNames(checked: readonly Checked[], known: ReadonlySet<Name>): Set<Name> {
  const reached = new Set<Name>();
  for (const { declaration, mentions } of checked) {
    if (isPromise(declaration) || (known.size > 0 && mentions.some((name) => known.has(name))))
      reached.add(declaration.name);
  }
  if (reached.size === 0) return reached;

  const users = new Map<Name, Name[]>();
  for (const { declaration, mentions } of checked) {
    for (const name of mentions) addTo(users, name, declaration.name);
  }
  for (const name of reached) for (const user of users.get(name) ?? []) reached.add(user);
  return new Set(checked.map(({ declaration }) => declaration.name).filter((name) => reached.has(name)));
}

/** Each promise with a shortest chain to it from the first group of `starts` that reaches it. */
export function routesToPromises(
  starts: readonly (readonly Name[])[],
  isReliant: (name: Name) => boolean,
  book: Book,
  mentions: (declaration: Declaration) => readonly Name[],
): Reliance[] {
  const cameFrom = new Map<Name, Name | undefined>();
  const routes: Reliance[] = [];
  for (const group of starts) {
    const queue = [...new Set(group)].filter((name) => isReliant(name) && !cameFrom.has(name));
    for (const name of queue) cameFrom.set(name, undefined);
    for (const name of queue) {
      const parts = [book.global(name), book.fill(name)].filter((part) => part !== undefined);
      const promise = parts.find(isPromise);
      if (promise) routes.push(reliance(promise, cameFrom));
      for (const next of parts.flatMap((part) => mentions(part))) {
        if (cameFrom.has(next) || !isReliant(next)) continue;
        cameFrom.set(next, name);
        queue.push(next);
      }
    }
  }
  return routes;
}

function reliance(promise: Def | Fill, cameFrom: ReadonlyMap<Name, Name | undefined>): Reliance {
  const chain: Name[] = [];
  for (let name: Name | undefined = promise.name; name !== undefined; name = cameFrom.get(name)) chain.push(name);
  return { promise, kind: promise.body.unsafe ? "unsafe" : "foreign", chain: chain.reverse() };
}
