// Starting the fill of an open law: under the law, or at the end of a file that imports it.

import { basename, dirname, join } from "pathe";
import type { Law } from "../../core/declarations.js";
import { isVisible, spelling } from "../../report/spelling.js";
import { quoted } from "../../report/wording.js";
import { insertion, newlineOf } from "../../source/edits.js";
import type { Span } from "../../source/source.js";
import { lineAt, touches } from "../edits.js";
import type { CheckedFile, Project } from "../project.js";
import { parametersOf } from "../quantities.js";
import { accepted, type Proposal } from "./proposal.js";

const MOST_LAWS = 8;

/** Each has been checked, in the file that it changes. */
export function startFills(project: Project, file: CheckedFile, range: Span): Proposal[] {
  return lawsAt(project, file, range).flatMap(({ span }) =>
    [...proofFileOf(project, file), file].flatMap((where) => {
      // Each program has its own copy of the law.
      const isSame = (law: Law): boolean => law.span.source.path === span.source.path && law.span.start === span.start;
      const law = where.program.openLaws.find(isSame);
      return law && isVisible(law.name, where.module) ? accepted(project, where, [startFill(where, law)]) : [];
    }),
  );
}

/** The laws of a `LAWS.bend` are filled in the `PROOF.bend` beside it. */
function proofFileOf(project: Project, { module }: CheckedFile): CheckedFile[] {
  const path = join(dirname(module.path), "PROOF.bend");
  const proof = basename(module.path) === "LAWS.bend" && project.source(path) ? project.file(path) : undefined;
  return proof ? [proof] : [];
}

/** The open laws at `range`. On an import, those of that file, and past the last declaration, all that are imported. */
function lawsAt(project: Project, { program, module }: CheckedFile, range: Span): Law[] {
  const isAtEnd = range.start > (module.declarations.at(-1)?.span.end ?? module.imports.at(-1)?.span.end ?? 0);
  const imported = module.imports
    .filter(({ span }) => isAtEnd || touches(span, range))
    .map((line) => line.module?.path);
  const isHere = ({ span }: Law): boolean =>
    span.source.path === module.path ? touches(span, range) : imported.includes(span.source.path);
  return program.openLaws.filter((law) => isHere(law) && !project.isFilled(law)).slice(0, MOST_LAWS);
}

function startFill({ program, module }: CheckedFile, law: Law): Proposal {
  const { source } = module;
  const name = spelling(program, module)(law.name);
  const parameters = parametersOf(law.type)
    .slice(0, law.arity)
    .map(({ binder }) => binder.name);
  const isOwn = law.span.source.path === module.path;
  const offset = lineAt(source, isOwn ? law.span.end : source.text.trimEnd().length).end;
  const text = ["", "", `def ${name}(${parameters.join(", ")}):`, "  ?TODO"].join(newlineOf(source));
  const title = `Start the proof of ${quoted(name)}${isOwn ? "" : ` in ${basename(module.path)}`}`;
  return { title, kind: "fix", edits: [insertion(source, offset, text)] };
}
