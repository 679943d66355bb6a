// Which declarations name which, by their text.

import type { Declaration, Global } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import type { Program } from "../program/program.js";
import { declarationOf, moduleHolding } from "./declared.js";
import { occurrencesIn } from "./occurrences.js";

const userTables = new WeakMap<Program, Map<Name, Declaration[]>>();

/** What a declaration names, sugar included, in the order written. A constructor counts as its datatype. */
export function usesOf(program: Program, declaration: Declaration): Global[] {
  const used = new Set<Global>();
  for (const { role, target } of occurrencesIn(program, moduleHolding(program, declaration), declaration.span)) {
    const found = role === "refers" ? declarationOf(program, target) : undefined;
    const global = found !== undefined && "datatype" in found ? program.book.global(found.datatype) : found;
    if (global !== undefined && global.name !== declaration.name) used.add(global);
  }
  return [...used];
}

/** The declarations that use the global `name`, in load order. The first call reads every module, Base's included. */
export function usersOf(program: Program, name: Name): readonly Declaration[] {
  const table = userTables.get(program) ?? userTable(program);
  userTables.set(program, table);
  return table.get(name) ?? [];
}

function userTable(program: Program): Map<Name, Declaration[]> {
  const table = new Map<Name, Declaration[]>();
  for (const user of program.modules.flatMap((module) => module.declarations)) {
    for (const { name } of usesOf(program, user)) if (!table.get(name)?.push(user)) table.set(name, [user]);
  }
  return table;
}
