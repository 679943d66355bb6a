// One file's declarations. Unlike a module, a unit is shared by every program in which the file means the same.

import type { Shelf } from "../core/book.js";
import type { Declaration, Law } from "../core/declarations.js";
import type { Name, Namespace } from "../core/names.js";
import { lowerModule, type ModuleScope } from "../lower/module.js";
import type { LowerProblem } from "../lower/problems.js";
import type { Source, Span } from "../source/source.js";
import type { Header } from "../syntax/header.js";
import type { SyntaxProblem } from "../syntax/problems.js";
import { asProblem, type Overflow } from "./mishaps.js";
import type { LoadProblem } from "./problems.js";

export type Unit = LoweredUnit | ShelvedUnit;

export type LoweredUnit = Readonly<{
  kind: "lowered";
  aliases: ReadonlyMap<string, Namespace>;
  declarations: readonly Declaration[];
  problems: readonly (SyntaxProblem | LowerProblem)[];
  todos: readonly Span[];
  /** Names whose declarations could not be read. */
  broken: readonly Name[];
  /** The laws that the file leaves for others to fill. */
  unfilled: readonly Law[];
  /** What stopped the lowering, which then gives no declarations. */
  mishap: LoadProblem | undefined;
}>;

/** A file that was checked when bendts was built. */
export type ShelvedUnit = Readonly<{ kind: "shelved"; aliases: ReadonlyMap<string, Namespace>; shelf: CheckedShelf }>;

export interface CheckedShelf extends Shelf {
  declarations(): readonly Declaration[];
  /** Absent for a declaration that is not on this shelf. */
  mentions(declaration: Declaration): readonly Name[] | undefined;
}

/** Adds the file's declarations to `scope.book`. */
export function lowerUnit(source: Source, header: Header, scope: ModuleScope, overflow: Overflow): LoweredUnit {
  const { aliases, book } = scope;
  try {
    const { declarations, problems: inBody, todos, broken } = lowerModule(source, header, scope);
    const problems = [...header.problems, ...inBody];
    const unfilled = declarations.filter((law): law is Law => law.kind === "law" && !book.fill(law.name));
    return { kind: "lowered", aliases, declarations, problems, todos, broken, unfilled, mishap: undefined };
  } catch (error) {
    const mishap = asProblem(error, source.span(header.end, header.end), overflow);
    return { kind: "lowered", aliases, declarations: [], problems: [], todos: [], broken: [], unfilled: [], mishap };
  }
}

/** The names that a declaration gives a meaning to, in either table. */
export function namesOf(declaration: Declaration): Name[] {
  const members = declaration.kind === "datatype" ? declaration.constructors : [];
  return [declaration.name, ...members.map((member) => member.name)];
}
