// Instances of templates: a template's type and tree with its `~` arguments written in (`template.instance`).

import type { Name } from "../core/names.js";
import type { Binder, Term } from "../core/terms.js";
import { subterms } from "../core/traverse.js";
import type { Definition } from "./definitions.js";
import { LimitReached } from "./problems.js";
import type { Substitution } from "./substitution.js";

/** `template.recursion` */
export const LONGEST_INSTANCE_CHAIN = 64;
const LARGEST_TEMPLATE_ARGUMENTS = 4096;

/** `type`, `tree` and `arity` are without the `~` parameters, and `args` are closed. */
export type Instance = Readonly<{ template: Definition; args: readonly Term[]; type: Term; tree: Term; arity: number }>;

/** `template.identity`: equal for two calls exactly when they name one instance. */
export function instanceKey(template: Name, args: readonly Term[]): string {
  const parts: unknown[] = [nameKey(template)];
  const waiting = [...args];
  for (let term = waiting.pop(); term !== undefined; term = waiting.pop()) {
    const inside = subterms(term);
    parts.push([term.kind, inside.length, ownDetails(term)]);
    if (parts.length + inside.length > LARGEST_TEMPLATE_ARGUMENTS) throw new LimitReached("template-size");
    waiting.push(...inside);
  }
  return JSON.stringify(parts);
}

/** `type` and `tree` are the template's, which passed its generic check and so has a binder for each of `args`. */
export function instantiate(
  substitution: Substitution,
  template: Definition,
  type: Term,
  tree: Term,
  args: readonly Term[],
): Instance {
  const withArguments = (start: Term): Term => {
    const inside = args.reduce((term) => subterms(term).at(-1) ?? term, start);
    return substitution.substitute(inside, args);
  };
  return { template, args, type: withArguments(type), tree: withArguments(tree), arity: template.arity - args.length };
}

/** All that a term holds besides its kind, its subterms and its place in the source. */
function ownDetails(term: Term): unknown {
  switch (term.kind) {
    case "variable":
      return term.index;
    case "global":
      return [nameKey(term.name), term.offloaded];
    case "datatype":
    case "constructor":
    case "matcher":
      return nameKey(term.name);
    case "functionType":
    case "lambda":
      return binderKey(term.binder);
    case "let":
      return term.binders.map(binderKey);
    case "grade":
      return term.grade;
    case "nat":
      return term.value;
    case "u32":
    case "f32":
      return term.bits;
    case "string":
      return term.codes;
    case "hole":
    case "strayMark":
      return term.name;
    case "quant":
    case "meet":
    case "kind":
    case "call":
    case "emptyMatcher":
    case "equation":
    case "refl":
    case "rewrite":
    case "annotation":
      return null;
  }
}

const nameKey = (name: Name): string[] => [name.namespace.path, name.text];
const binderKey = (binder: Binder): string[] => [binder.name, binder.quantity];
