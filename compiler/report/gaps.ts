// Why a program without errors is still not proved: open laws, `?TODO`s, and promises taken on trust.

import type { Law } from "../core/declarations.js";
import type { Name } from "../core/names.js";
import type { Program, Reliance } from "../program/program.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { addTo } from "../source/lists.js";
import type { Span } from "../source/source.js";
import { spelling } from "./spelling.js";
import { quoted } from "./wording.js";

/** Following a promise to its users walks the program, so only this many are followed. */
const MOST_FOLLOWED = 50;

export function describeGaps(program: Program): Diagnostic[] {
  // A law that is used without a proof has an error of its own, and trust is no concern until the errors are gone.
  const used = new Set(program.findings.map(({ problem }) => problem.code === "not-available" && problem.name));
  const promises = program.verdict === "error" ? [] : program.promises;
  const users = promises.length > 0 ? usersOfReliant(program) : new Map();
  return [
    ...program.openLaws.filter(({ name }) => !used.has(name)).map((law) => openLaw(program, law)),
    ...program.todos.map(todo),
    ...promises.map((reliance, at) => promise(program, reliance, at < MOST_FOLLOWED ? users : new Map())),
  ];
}

function openLaw(program: Program, { name, nameSpan, type, arity }: Law): Diagnostic {
  const spelt = spelling(program, program.entry)(name);
  const parameters: string[] = [];
  for (let rest = type; rest.kind === "functionType" && parameters.length < arity; rest = rest.codomain) {
    parameters.push(rest.binder.name);
  }
  return {
    severity: "warning",
    code: "open-law",
    message: `the law ${quoted(spelt)} has no proof`,
    span: nameSpan,
    hint: `prove it with ${quoted(`def ${spelt}(${parameters.join(", ")}): …`)}`,
  };
}

function todo(span: Span): Diagnostic {
  return {
    severity: "warning",
    code: "todo",
    message: "this `?TODO` is still to be filled",
    span,
    hint: "give it another name, such as `?goal`, to see what belongs here",
  };
}

function promise(program: Program, { promise, kind, chain }: Reliance, users: Users): Diagnostic {
  const spell = spelling(program, program.entry);
  const name = (spelt: Name): string => quoted(spell(spelt));
  const nature = kind === "unsafe" ? "is `@unsafe`, so it is taken on trust" : "is foreign, so it is taken on trust";
  const [first] = chain;
  const start = program.book.fill(first) ?? program.book.global(first) ?? promise;
  const lines = [
    chain.length > 1 ? `${name(first)} relies on ${name(promise.name)}, which ${nature}` : `${name(first)} ${nature}`,
  ];
  const [outermost, ...inner] = [...wayTo(first, users), ...chain].map(name);
  if (inner.length > (outermost === name(first) ? 1 : 0)) {
    const shown = inner.length > 8 ? [...inner.slice(0, 4), "…", ...inner.slice(-3)] : inner;
    lines.push(`${outermost} uses ${shown.join(", which uses ")}`);
  }
  const related = start === promise || promise.inBase ? [] : [{ span: promise.nameSpan, message: "the promise" }];
  return { severity: "warning", code: "promise", message: lines.join("\n"), span: start.nameSpan, related };
}

type Users = ReadonlyMap<Name, readonly Name[]>;

/** For each name, the declarations that mention it and rely on a promise. */
function usersOfReliant(program: Program): Users {
  const { reliant, book } = program;
  const users = new Map<Name, Name[]>();
  for (const user of reliant) {
    const parts = [book.global(user), book.fill(user)].filter((part) => part !== undefined);
    for (const used of parts.flatMap((part) => program.mentions(part))) {
      addTo(users, used, user);
    }
  }
  return users;
}

/** The names that lead to `target` from its most distant user, which is where a reader would not expect it. */
function wayTo(target: Name, users: Users): Name[] {
  const towards = new Map<Name, Name>([[target, target]]);
  for (const name of towards.keys()) {
    for (const user of users.get(name) ?? []) if (!towards.has(user)) towards.set(user, name);
  }
  const way: Name[] = [];
  for (let name = [...towards.keys()].at(-1); name && name !== target; name = towards.get(name)) way.push(name);
  return way;
}
