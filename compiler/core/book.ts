// The tables of one program: what each name stands for. Lowering reads it as "declared so far" while it fills it,
// and the kernel reads it once every file is loaded.

import type { Body, Constructor, Declaration, Fill, Global } from "./declarations.js";
import { type Name, type Namespace, NameTable } from "./names.js";

/** Declarations that were checked when bendts was built, and are decoded only when something mentions them. */
export interface Shelf {
  global(name: Name): Global | undefined;
  fill(name: Name): Fill | undefined;
  constructorNamed(name: Name): Constructor | undefined;
}

export class Book {
  private readonly globals = new NameTable<Global>();
  private readonly fills = new NameTable<Fill>();
  private readonly constructors = new NameTable<Constructor>();
  private readonly shelves = new Map<Namespace, Shelf>();

  add(declaration: Declaration): void {
    if (declaration.kind === "fill") this.fills.set(declaration.name, declaration);
    else this.globals.set(declaration.name, declaration);
    if (declaration.kind !== "datatype") return;
    for (const member of declaration.constructors) this.constructors.set(member.name, member);
  }

  /** A namespace has one shelf at most. */
  addShelf(namespace: Namespace, shelf: Shelf): void {
    this.shelves.set(namespace, shelf);
  }

  global(name: Name): Global | undefined {
    return this.globals.get(name) ?? this.shelves.get(name.namespace)?.global(name);
  }

  fill(name: Name): Fill | undefined {
    return this.fills.get(name) ?? this.shelves.get(name.namespace)?.fill(name);
  }

  constructorNamed(name: Name): Constructor | undefined {
    return this.constructors.get(name) ?? this.shelves.get(name.namespace)?.constructorNamed(name);
  }

  /** The body of a def, or of a law's fill. */
  body(name: Name): Body | undefined {
    const global = this.global(name);
    return global?.kind === "def" ? global.body : this.fill(name)?.body;
  }

  /** Whether the body of `name` comes from a shelf, and so needs no check. */
  isShelved(name: Name): boolean {
    return !this.globals.get(name) && !this.fills.get(name) && this.global(name) !== undefined;
  }
}
