// Why a program without errors is still not proved: open laws, `?TODO`s, and promises taken on trust.

import type { Law } from "../core/declarations.js";
import type { Program, Reliance } from "../program/program.js";
import type { Diagnostic } from "../source/diagnostic.js";
import type { Span } from "../source/source.js";
import { spelling } from "./spelling.js";
import { quoted } from "./wording.js";

export function describeGaps(program: Program): Diagnostic[] {
  return [
    ...program.openLaws.map((law) => openLaw(program, law)),
    ...program.todos.map(todo),
    ...program.promises.map((reliance) => promise(program, reliance)),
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

function promise(program: Program, { promise, kind, chain }: Reliance): Diagnostic {
  const spell = spelling(program, program.entry);
  const names = chain.map((name) => quoted(spell(name)));
  const nature =
    kind === "unsafe" ? "is `@unsafe`, so nothing shows that it ends" : "is foreign, so its body is not checked";
  const start = program.book.fill(chain[0]) ?? program.book.global(chain[0]) ?? promise;
  if (names.length < 2)
    return { severity: "warning", code: "promise", message: `${names[0]} ${nature}`, span: promise.nameSpan };
  const way = names.length > 2 ? [`${names[0]} uses ${names.slice(1).join(", which uses ")}`] : [];
  return {
    severity: "warning",
    code: "promise",
    message: [`${names[0]} relies on ${names.at(-1)}, which ${nature}`, ...way].join("\n"),
    span: start.nameSpan,
    related: promise.inBase ? [] : [{ span: promise.nameSpan, message: "taken on trust" }],
  };
}
