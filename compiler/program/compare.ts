// Two questions about a declaration as plain data. Neither lists the kinds of term, so neither can miss a new one.

import type { Declaration } from "../core/declarations.js";
import { type Name, Namespace } from "../core/names.js";
import { Source, type Span } from "../source/source.js";

type Data = Readonly<Record<string, unknown>>;

const knownReferences = new WeakMap<Declaration, ReadonlySet<Name | Namespace>>();

/** Every name that a declaration holds, its own included, and their namespaces. */
export function referencesOf(declaration: Declaration): ReadonlySet<Name | Namespace> {
  const known = knownReferences.get(declaration);
  if (known !== undefined) return known;
  const references = new Set<Name | Namespace>();
  const pending: unknown[] = [declaration];
  while (pending.length > 0) {
    const value = pending.pop();
    if (isName(value)) references.add(value).add(value.namespace);
    else if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isData(value) && !isSpan(value)) for (const key in value) pending.push(value[key]);
  }
  knownReferences.set(declaration, references);
  return references;
}

/** Whether two declarations differ in nothing but where their text lies. */
export function sameMeaning(earlier: Declaration, later: Declaration): boolean {
  const pending: unknown[] = [earlier, later];
  while (pending.length > 0) {
    const right = pending.pop();
    const left = pending.pop();
    if (left === right || (isSpan(left) && isSpan(right))) continue;
    if (!isData(left) || !isData(right) || isName(left) || isName(right)) return false;
    if (Array.isArray(left) && Array.isArray(right)) {
      if (left.length !== right.length) return false;
      for (let index = 0; index < left.length; index++) pending.push(left[index], right[index]);
    } else {
      for (const key in right) if (!(key in left)) return false;
      for (const key in left) pending.push(left[key], right[key]);
    }
  }
  const references = knownReferences.get(earlier);
  if (references !== undefined) knownReferences.set(later, references);
  return true;
}

export function isName(value: unknown): value is Name {
  return isData(value) && value.namespace instanceof Namespace;
}

export function isData(value: unknown): value is Data {
  return typeof value === "object" && value !== null;
}

export function isSpan(value: unknown): value is Span {
  return isData(value) && value.source instanceof Source;
}
