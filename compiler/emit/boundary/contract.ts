// What an export's comment adds to the source's: what it consumes, and what it takes on trust.

import type { Def, Law } from "../../core/declarations.js";
import { root } from "../../core/names.js";
import type { Term } from "../../core/terms.js";
import { subterms } from "../../core/traverse.js";
import type { Func } from "../../ir/expressions.js";
import { mentions } from "../../ir/mentions.js";
import type { Value } from "../../kernel/values.js";
import { listed, quoted } from "../../report/wording.js";
import { spanText } from "../../source/source.js";
import { commentLine } from "../literals.js";
import type { Opened, Sizes } from "./sizes.js";

const EMPTY = root.name("Empty");

function statesSomething(term: Term): boolean {
  const pending = [term];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (next.kind === "equation" || (next.kind !== "hole" && "name" in next && next.name === EMPTY)) return true;
    pending.push(...subterms(next));
  }
  return false;
}

/** An equation, a refutation, or a predicate that a def or a datatype builds from those. */
function isClaim(sizes: Sizes, type: Value, depth = 0): boolean {
  const shape = depth < 8 ? sizes.whnf(type) : undefined;
  switch (shape?.kind) {
    case "equation":
      return true;
    case "functionType":
      return isClaim(sizes, shape.codomain(sizes.fresh(shape.binder, shape.domain)), depth + 1);
    case "call":
      return shape.definition.body?.tree !== undefined && statesSomething(shape.definition.body.tree);
    case "datatype": {
      const representation = sizes.representations.of(shape.name);
      if (representation.kind !== "union") return false;
      const { declaration } = representation.union;
      if (!declaration.inBase)
        return declaration.constructors.some(({ fields }) => fields.some((field) => statesSomething(field.type)));
      const fields = declaration.constructors.flatMap((member) => sizes.openFields(member, shape));
      const isConnective = ["Sigma", "Either"].includes(shape.name.text);
      return shape.name === EMPTY || (isConnective && fields.some((field) => isClaim(sizes, field.type, depth + 1)));
    }
    default:
      return false;
  }
}

export function contractOf(sizes: Sizes, declaration: Def | Law, parameters: readonly Opened[], func: Func): string[] {
  const arrays = func.parameters.filter(
    ({ type }) => mentions([type], ({ kind }) => kind === "array") && type.kind !== "function",
  );
  const lines = arrays.length > 0 ? [`Consumes ${listed(arrays.map(({ name }) => quoted(name)))}.`] : [];
  let rest = declaration.type;
  for (const { binder, type } of parameters) {
    if (rest.kind !== "functionType") break;
    if (isClaim(sizes, type)) {
      const claim = quoted(spanText(rest.domain.span).replace(/#.*/g, "").replace(/\s+/g, " "));
      const proof = binder.quantity === "erased" ? "" : ` for ${quoted(binder.name)}`;
      lines.push(commentLine(`The caller must make ${claim} true${proof}; nothing checks it at run time.`));
    }
    rest = rest.codomain;
  }
  return lines;
}
