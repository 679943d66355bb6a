// Declarations, as lowering hands them to the kernel.

import type { Span } from "../source/source.js";
import type { Name } from "./names.js";
import type { Binder, Term } from "./terms.js";

/** A parameter or a field. Its type is in the scope of the ones before it. */
export type Parameter = Readonly<{ binder: Binder; type: Term }>;

type Named = Readonly<{
  name: Name;
  nameSpan: Span;
  /** The whole declaration, without the comment above it. */
  span: Span;
  /** Set by `import Base` alone, never by a path: it grants Base's privileges. */
  inBase: boolean;
}>;

/** `fields` are in the scope of the datatype's parameters. */
export type Constructor = Named & Readonly<{ datatype: Name; fields: readonly Parameter[] }>;

export type Datatype = Named &
  Readonly<{
    kind: "datatype";
    parameters: readonly Parameter[];
    /** What follows `is`, in the scope of the parameters. */
    sort: Term;
    constructors: readonly Constructor[];
  }>;

/** What a def or a fill gives its name. */
export type Body = Readonly<{
  arity: number;
  unsafe: boolean;
  /** Closed, and takes every parameter, templates included. Absent if the body is foreign or has an error. */
  tree: Term | undefined;
  /** The paths of a foreign body, as written. Empty for any other. */
  foreign: readonly Readonly<{ path: string; span: Span }>[];
}>;

/** The first `templateCount` binders of `type` are the `~` parameters, and are erased. */
type Claim = Named & Readonly<{ type: Term; templateCount: number }>;

export type Def = Claim & Readonly<{ kind: "def"; body: Body }>;
export type Law = Claim & Readonly<{ kind: "law"; arity: number }>;
/** `name` is the law's. */
export type Fill = Named & Readonly<{ kind: "fill"; body: Body }>;

/** What a name in a term can stand for. */
export type Global = Datatype | Def | Law;
export type Declaration = Global | Fill;
