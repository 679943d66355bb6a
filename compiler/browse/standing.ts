// How far each name of one program can be believed: by what the kernel said of it, and of all that it rests on.

import type { Declaration } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import { declarationAt, isError } from "../program/checking.js";
import type { Program } from "../program/program.js";
import { isPromise } from "../program/promises.js";
import { addTo } from "../source/lists.js";

/** Best first. `built-in` is for Base's axioms and foreign defs, which the language trusts (`verdict.promise`). */
export const STATUSES = ["proved", "built-in", "trusted", "open", "failing"] as const;
export type Status = (typeof STATUSES)[number];

/** `causes` are the promises, gaps or errors that give it its status, nearest first. It may be one itself. */
export type Standing<Cause> = Readonly<{ status: Status; causes: readonly Cause[] }>;

/** A bound keeps the work linear where a long chain of lemmas has a gap in each. */
export const MOST_CAUSES = 8;

/** The standings of `names`, and of all that they rest on. */
export function standingsOf(program: Program, names: Iterable<Name>): Map<Name, Standing<Name>> {
  const ownStatus = ownStatusIn(program);
  const own = new Map<Name, Status>();
  const users = new Map<Name, Name[]>();
  const reached = new Set(names);
  for (const name of reached) {
    const parts = [program.book.global(name), program.book.fill(name)].filter((part) => part !== undefined);
    own.set(name, ownStatus(parts));
    for (const used of new Set(parts.flatMap((part) => program.mentions(part)))) {
      reached.add(used);
      addTo(users, used, name);
    }
  }

  const standings = new Map<Name, Standing<Name>>();
  for (const [name, status] of own) standings.set(name, { status, causes: [] });
  for (const status of ["trusted", "open", "failing"] as const) {
    const sources = [...reached].filter((name) => own.get(name) === status);
    for (const [name, causes] of spread(sources, users)) standings.set(name, { status, causes });
  }
  return standings;
}

/** Judges a global together with its fill, leaving aside what they mention. */
function ownStatusIn(program: Program): (parts: readonly Declaration[]) => Status {
  const faulty = new Set(program.findings.filter(isError).map(({ declaration }) => declaration));
  const modules = new Map(program.modules.map((module) => [module.path, module]));
  const declarationsIn = (path: string): readonly Declaration[] => modules.get(path)?.declarations ?? [];
  const gapped = new Set(program.todos.map(({ source, start }) => declarationAt(declarationsIn(source.path), start)));
  // A file whose lowering was stopped leaves declarations in the book that never reached the kernel.
  const isUnchecked = ({ span }: Declaration): boolean => declarationsIn(span.source.path).length === 0;
  const fails = (part: Declaration): boolean => program.rejected.has(part) || faulty.has(part) || isUnchecked(part);

  return (parts) => {
    const last = parts.at(-1);
    if (last === undefined || parts.some(fails)) return "failing";
    if (parts.some((part) => gapped.has(part))) return "open";
    if (last.kind === "law") return last.inBase ? "built-in" : "open";
    if (parts.some(isPromise)) return "trusted";
    return last.kind !== "datatype" && last.body.foreign.length > 0 ? "built-in" : "proved";
  };
}

/** For each name that reaches some of `sources`, the nearest of them. */
function spread(sources: readonly Name[], users: ReadonlyMap<Name, readonly Name[]>): Map<Name, Name[]> {
  const nearest = new Map(sources.map((source) => [source, [source]]));
  const queue = sources.map((source) => ({ name: source, source }));
  for (const { name, source } of queue) {
    for (const user of users.get(name) ?? []) {
      const known = nearest.get(user) ?? [];
      if (known.length === MOST_CAUSES || known.includes(source)) continue;
      nearest.set(user, [...known, source]);
      queue.push({ name: user, source });
    }
  }
  return nearest;
}
