// What the kernel knows of each global: its declaration, and from when on its body may unfold (`red.available`).

import type { Book } from "../core/book.js";
import type { Body, Global } from "../core/declarations.js";
import { type Name, NameTable } from "../core/names.js";
import type { Term } from "../core/terms.js";
import { type Shortcut, shortcuts } from "./arithmetic.js";
import { type Construction, construction, type Data, NOTHING } from "./values.js";

/** Later than every position. Unlike infinity, it is a number that the engine does not box. */
export const NEVER = 2 ** 30 - 1;

export type Definition = {
  readonly name: Name;
  /** Absent if the program never declares the name. */
  readonly declaration: Global | undefined;
  readonly body: Body | undefined;
  readonly arity: number;
  /** The body under the parameters, if the def matches none of them. */
  readonly abbreviates: Term | undefined;
  /** What the name of a datatype without parameters reduces to. As one object, it equals itself at a glance. */
  readonly plainType: Data | undefined;
  readonly shortcut: Shortcut | undefined;
  /** The position in checking order of the def or fill that gave the body. `NEVER` until it is reached. */
  settledAt: number;
  /** The body has an error. Later code may mention it, so that checking goes on, but it never unfolds. */
  failed: boolean;
  /** The declared type has an error, so errors in code that mentions the name may only follow from that. */
  illTyped: boolean;
  /** The last session that has it among its mentions. */
  mentionedIn: number;
};

export class Definitions {
  private readonly known = new NameTable<Definition>();
  private readonly bareConstructors = new NameTable<Construction>();

  constructor(readonly book: Book) {}

  get(name: Name): Definition {
    let definition = this.known.get(name);
    if (definition === undefined) {
      const declaration = this.book.global(name);
      const body = this.book.body(name);
      const arity = body?.arity ?? (declaration?.kind === "law" ? declaration.arity : 0);
      const settledAt = body !== undefined && this.book.isShelved(name) ? -1 : NEVER;
      const abbreviates = underLambdas(body?.tree, arity);
      const isPlain = declaration?.kind === "datatype" && declaration.parameters.length === 0;
      const plainType: Data | undefined = isPlain
        ? { kind: "datatype", name, args: NOTHING, excluded: NOTHING }
        : undefined;
      const shortcut = declaration?.inBase ? shortcuts.get(name.text) : undefined;
      definition = {
        name,
        declaration,
        body,
        arity,
        abbreviates,
        plainType,
        shortcut,
        settledAt,
        failed: false,
        illTyped: false,
        mentionedIn: 0,
      };
      this.known.set(name, definition);
    }
    return definition;
  }

  /** A constructor without fields, likewise as one object. */
  bareConstructor(name: Name): Construction {
    let value = this.bareConstructors.get(name);
    if (value === undefined) {
      value = construction(name, NOTHING);
      this.bareConstructors.set(name, value);
    }
    return value;
  }
}

function underLambdas(tree: Term | undefined, count: number): Term | undefined {
  if (count === 0) return tree;
  return tree?.kind === "lambda" ? underLambdas(tree.body, count - 1) : undefined;
}
