// Where a value crosses between JavaScript and Bend, and which way.

import type { Def, Law } from "../../core/declarations.js";
import type { Expression, Variable } from "../../ir/expressions.js";
import type { Glue } from "./glue.js";

export type Site = Readonly<{
  glue: Glue;
  /** The export that it belongs to. */
  declaration: Def | Law;
  isInbound: boolean;
  /** The export is a region of the tensor runtime, so no buffer outlives it unseen. */
  isRegion: boolean;
  /** Not within a recursive datatype, where visiting every number would cost more than the call itself may. */
  isShallow: boolean;
  /** How many function types it lies within. */
  depth: number;
  /** The export's name, for errors. */
  callee: Expression;
  /** The path to the value, such as `params.fst`, is `pathStart` followed by `path`. */
  pathStart: Variable | undefined;
  path: string;
  /** For the tensor of an `Indices` that comes in: what its elements must lie below. */
  bound?: Expression;
}>;

export const within = (site: Site, step: string): Site => ({ ...site, path: site.path + step });

/** The last two arguments of a check: the function and the parameter that its error names. */
export function describePath({ glue, callee, pathStart, path }: Site): Expression[] {
  if (pathStart === undefined) return [callee, glue.text(path)];
  return [callee, path === "" ? pathStart : glue.append(pathStart, path)];
}
