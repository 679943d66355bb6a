// Every name written in a module, with what it stands for. A check keeps none of this, so the module is lowered again
// for a listener, against the declarations that came before it.

import { Book } from "../core/book.js";
import type { Constructor, Declaration, Fill, Global } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import type { NameOccurrence } from "../lower/listener.js";
import { lowerModule } from "../lower/module.js";
import { isStackOverflow } from "../program/mishaps.js";
import type { Module, Program } from "../program/program.js";
import { firstWhere } from "../source/lists.js";
import type { Span } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";

export type { NameOccurrence, NameTarget } from "../lower/listener.js";

const heard = new WeakMap<Module, readonly NameOccurrence[]>();
const loadOrders = new WeakMap<Program, ReadonlyMap<string, number>>();

/** In the order of the text, those of sugar included. A declaration with an error gives those read before it. */
export function occurrencesOf(program: Program, module: Module): readonly NameOccurrence[] {
  const occurrences = heard.get(module) ?? listen(program, module);
  heard.set(module, occurrences);
  return occurrences;
}

/** The occurrences that start inside `span`. */
export function occurrencesIn(program: Program, module: Module, { start, end }: Span): readonly NameOccurrence[] {
  const all = occurrencesOf(program, module);
  const from = (offset: number): number => firstWhere(all, ({ span }) => span.start >= offset);
  return all.slice(from(start), from(end));
}

function listen(program: Program, module: Module): NameOccurrence[] {
  const { source, namespace, aliases, inBase } = module;
  const occurrences: NameOccurrence[] = [];
  const book = new BookBefore(program, module);
  try {
    const listener = (occurrence: NameOccurrence): void => void occurrences.push(occurrence);
    lowerModule(source, parseHeader(source), { namespace, aliases, book, inBase, listener });
  } catch (error) {
    if (!isStackOverflow(error)) throw error; // The check has reported it.
  }
  return occurrences.sort((a, b) => a.span.start - b.span.start);
}

/** Starts with what a program had declared before one of its modules. */
class BookBefore extends Book {
  private readonly positions: ReadonlyMap<string, number>;

  constructor(
    private readonly program: Program,
    private readonly module: Module,
  ) {
    super();
    this.positions = loadOrders.get(program) ?? new Map(program.modules.map(({ path }, index) => [path, index]));
    loadOrders.set(program, this.positions);
  }

  override global(name: Name): Global | undefined {
    return super.global(name) ?? this.ifEarlier(this.program.book.global(name));
  }

  override fill(name: Name): Fill | undefined {
    return super.fill(name) ?? this.ifEarlier(this.program.book.fill(name));
  }

  override constructorNamed(name: Name): Constructor | undefined {
    return super.constructorNamed(name) ?? this.ifEarlier(this.program.book.constructorNamed(name));
  }

  private ifEarlier<Found extends Declaration | Constructor>(found: Found | undefined): Found | undefined {
    const position = (path: string): number => this.positions.get(path) ?? Number.POSITIVE_INFINITY;
    return found !== undefined && position(found.span.source.path) < position(this.module.path) ? found : undefined;
  }
}
