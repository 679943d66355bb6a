// A checked program: an entry file with everything it loads, and all that is known of them. It never changes.

import type { Book } from "../core/book.js";
import type { Declaration, Def, Fill, Law } from "../core/declarations.js";
import type { Name, Namespace } from "../core/names.js";
import type { Kernel } from "../kernel/kernel.js";
import type { KernelProblem } from "../kernel/problems.js";
import type { LowerProblem } from "../lower/problems.js";
import type { Source, Span } from "../source/source.js";
import type { SyntaxProblem } from "../syntax/problems.js";
import type { LoadProblem } from "./problems.js";

export type Verdict = "ok" | "error" | "incomplete" | "unsafe";

export type Program = Readonly<{
  entry: Module;
  /** In load order, so the entry is last. Base is one module for each of its files. */
  modules: readonly Module[];
  book: Book;
  kernel: Kernel;
  verdict: Verdict;
  /** Errors and warnings in load order, then by position, less those that only follow from an earlier one. */
  findings: readonly Finding[];
  openLaws: readonly Law[];
  todos: readonly Span[];
  /** The promises that declarations outside Base rely on (`verdict.promise`). */
  promises: readonly Reliance[];
  /** The names declared outside Base that rely on a promise, or are one. */
  reliant: readonly Name[];
  /** The declarations that the kernel did not accept, even those whose errors only follow from another. */
  rejected: ReadonlySet<Declaration>;
  /** The globals in a declaration's checked text. A constructor counts as its datatype. */
  mentions(declaration: Declaration): readonly Name[];
  /** The imported module that has this namespace. The root has none: find its modules by their sources. */
  moduleOf(namespace: Namespace): Module | undefined;
}>;

/** For Base and the shipped packages, `source` and `declarations` are decoded when first asked for. */
export type Module = Readonly<{
  /** The real path, which is also that of `source`. */
  path: string;
  source: Source;
  namespace: Namespace;
  /** The namespace as `print.name` writes it: `lib/m`, `name@1.0.0.0/src/m`, or empty for the root. */
  label: string;
  inBase: boolean;
  /** `name@version` or `0x…`, for a file of a package. */
  package: string | undefined;
  /** Its `import … as …` lines. */
  imports: readonly ModuleImport[];
  /** Its `import Base` line. */
  baseImport: Span | undefined;
  aliases: ReadonlyMap<string, Namespace>;
  declarations: readonly Declaration[];
}>;

export type ModuleImport = Readonly<{
  span: Span;
  /** As written. */
  path: string;
  pathSpan: Span;
  alias: string;
  aliasSpan: Span;
  /** Absent if the import has an error. */
  module: Module | undefined;
}>;

/** A problem of any layer, with the declaration that it lies in, if any. */
export type Finding = Readonly<
  { module: Module } & (
    | { layer: "loading"; problem: LoadProblem; declaration: Declaration | undefined }
    | { layer: "lowering"; problem: SyntaxProblem | LowerProblem; declaration: Declaration | undefined }
    | { layer: "kernel"; problem: KernelProblem; declaration: Declaration }
  )
>;

export type Reliance = Readonly<{
  promise: Def | Fill;
  kind: "unsafe" | "foreign";
  /** Each name mentions the next, and the last is the promise. It starts outside Base: in the entry file, if it can. */
  chain: readonly Name[];
}>;

/** A promise is built on trust, but an error or a gap stops a build. */
export function canBeBuilt({ verdict }: Program): boolean {
  return verdict === "ok" || verdict === "unsafe";
}
