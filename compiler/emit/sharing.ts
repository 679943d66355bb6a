// Each entry file is compiled by itself, so two that import one file each get its functions. This finds the copies.

import type { Func } from "../ir/expressions.js";
import type { Entry } from "./entry.js";

/** A function as text, without its callees, which are listed apart. Equal texts print alike. */
function outline(func: Func): Readonly<{ text: string; callees: Func[] }> {
  const callees: Func[] = [];
  const numbers = new Map<object, number>();
  const text = JSON.stringify(func, (key, part) => {
    if (typeof part === "number") return Object.is(part, -0) ? "-0" : String(part);
    if (typeof part !== "object" || part === null) return part;
    if (key === "span") return undefined;
    if (key === "callee" && "declaration" in part) return callees.push(part);
    if ("nameSpan" in part) return `${part.span.source.path} ${part.span.start}`;
    if (key === "union" || key === "variant") return { declaration: part.declaration };
    if (part.kind !== "variable" && part.kind !== "parameter" && key !== "label") return part;
    if (numbers.has(part)) return numbers.get(part);
    numbers.set(part, numbers.size);
    return part;
  });
  return { text, callees };
}

/** Maps each copy to the first function like it. Two are alike if their outlines are, and so are their callees. */
export function shareFunctions(entries: readonly Entry[]): Map<Func, Func> {
  if (entries.length < 2) return new Map();
  const imported = entries.flatMap(({ program, functions }) =>
    functions.filter(({ declaration }) => declaration.span.source.path !== program.entry.path),
  );
  const outlines = new Map(imported.map((func) => [func, outline(func)]));
  const ids = new Map(entries.flatMap(({ functions }) => functions).map((func, index) => [func, index]));
  let first = new Map<Func, Func>();
  const classify = (keyOf: (func: Func) => string): number => {
    const classes = new Map<string, Func>();
    first = new Map(
      imported.map((func) => {
        const key = keyOf(func);
        classes.set(key, classes.get(key) ?? func);
        return [func, classes.get(key) ?? func];
      }),
    );
    return classes.size;
  };
  const classOf = (func: Func): number | undefined => ids.get(first.get(func) ?? func);
  for (let before = 0, count = classify((func) => outlines.get(func)?.text ?? ""); count > before; ) {
    before = count;
    count = classify((func) => [func, ...(outlines.get(func)?.callees ?? [])].map(classOf).join());
  }
  return first;
}
