// What lowering tells the editor and the doc site about each name that it reads.

import type { Name, Namespace } from "../core/names.js";
import type { Span } from "../source/source.js";

export type NameTarget =
  /** `global` is a def, a law or a datatype. The name may turn out never to be declared. */
  | Readonly<{ kind: "global" | "constructor"; name: Name }>
  | Readonly<{ kind: "alias"; alias: string; namespace: Namespace }>
  /** A local is identified by the span of its binder's name. */
  | Readonly<{ kind: "local"; name: string; binder: Span }>;

export type NameOccurrence = Readonly<{
  /** `M.f` is two occurrences: the alias `M` and the global `f`. */
  span: Span;
  role: "declares" | "refers" | "fills";
  target: NameTarget;
  /** The name is not written: sugar introduces it, and `span` is that sugar. */
  implicit: boolean;
}>;

/** Hears each occurrence once, even in a case that is copied or dropped, though not in the order of the text. */
export type NameListener = (occurrence: NameOccurrence) => void;
