// Every name written in a module, with what it stands for. A check keeps none of this, so the module is lowered again
// for a listener, against the declarations that came before it.

import { Book, type Shelf } from "../core/book.js";
import type { Constructor, Declaration } from "../core/declarations.js";
import type { NameOccurrence } from "../lower/listener.js";
import { lowerModule } from "../lower/module.js";
import { isStackOverflow } from "../program/mishaps.js";
import type { Module, Program } from "../program/program.js";
import type { Span } from "../source/source.js";
import { parseHeader } from "../syntax/header.js";
import { firstWhere } from "./search.js";

export type { NameOccurrence, NameTarget } from "../lower/listener.js";

const heard = new WeakMap<Module, readonly NameOccurrence[]>();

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
  const book = new Book();
  const shelf = declaredBefore(program, module);
  for (const other of program.modules) book.addShelf(other.namespace, shelf);
  try {
    const listener = (occurrence: NameOccurrence): void => void occurrences.push(occurrence);
    lowerModule(source, parseHeader(source), { namespace, aliases, book, inBase, listener });
  } catch (error) {
    if (!isStackOverflow(error)) throw error; // The check has reported it.
  }
  return occurrences.sort((a, b) => a.span.start - b.span.start);
}

function declaredBefore({ book, modules }: Program, module: Module): Shelf {
  const earlier = new Set(modules.slice(0, modules.indexOf(module)).map(({ path }) => path));
  const ifEarlier = <Found extends Declaration | Constructor>(found: Found | undefined): Found | undefined =>
    found !== undefined && earlier.has(found.span.source.path) ? found : undefined;
  return {
    global: (name) => ifEarlier(book.global(name)),
    fill: (name) => ifEarlier(book.fill(name)),
    constructorNamed: (name) => ifEarlier(book.constructorNamed(name)),
  };
}
