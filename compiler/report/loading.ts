// The wording of problems in finding and reading files.

import { basename, dirname, relative } from "pathe";
import { MAX_FILE_BYTES, type Unreadable } from "../program/host.js";
import type { LoadProblem } from "../program/problems.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { type Span, spanText } from "../source/source.js";
import { nearest, quoted } from "./wording.js";

type Wording = Omit<Diagnostic, "severity" | "code" | "span"> & { code?: string };
type Of<Code> = Extract<LoadProblem, { code: Code }>;

export const WORD_RULE =
  "a folder or file name starts with an ASCII letter or `_`, and goes on with letters, digits, `_` and `-`";

const UNREADABLE: Readonly<Record<Unreadable["reason"], string>> = {
  missing: "there is no such file",
  "not-a-file": "it is not a regular file",
  denied: "the system does not allow it to be read",
  "not-text": "it is binary, or its text is not saved as UTF-8",
  "cr-line-ends": "its lines end in CR alone; save it with LF or CRLF",
  "too-large": `it is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MB`,
};

export function describeLoading(problem: LoadProblem): Diagnostic {
  return { severity: "error", code: problem.code, span: problem.span, ...word(problem) };
}

export function cannotRead(shownPath: string, reason: Unreadable["reason"]): string {
  return `cannot read ${quoted(shownPath)}: ${UNREADABLE[reason]}`;
}

function word(problem: LoadProblem): Wording {
  const shown = (path: string): string => quoted(relative(dirname(problem.span.source.path), path));
  switch (problem.code) {
    case "unreadable-file":
      return unreadable(problem);
    case "import-path":
      return malformedPath(problem);
    case "import-namespace":
      return {
        message: `${shown(problem.path)} cannot be imported, because its path has ${quoted(problem.part)} in it`,
        hint: `rename ${quoted(problem.part)}: ${WORD_RULE}`,
      };
    case "import-cycle":
      return {
        message: `these imports form a cycle: ${cycle(problem.paths.map(shown))}`,
        hint: "move what the files need from each other into one that imports neither",
      };
    case "missing-package":
      return missingPackage(problem);
    case "damaged-package":
      return {
        message: `${quoted(problem.path)} should hold the hash of ${quoted(problem.name)}, but does not`,
        hint: `delete that file, then run ${quoted(`bendts add ${problem.name}`)}`,
      };
    case "package-boundary":
      return problem.flaw === "leaves"
        ? { message: `a downloaded package cannot import ${quoted(problem.path)}, which lies outside \`$BEND_LIB\`` }
        : {
            message: `${quoted(problem.path)} lies under \`$BEND_LIB\`, but in no package`,
            hint: "move the file, or point `BEND_LIB` at a folder that holds only packages",
          };
    case "laws-not-imported":
      return {
        message: "`PROOF.bend` does not import the `LAWS.bend` beside it, so it proves none of those laws",
        hint: "add `import ./LAWS.bend as Laws`, and fill each law with `def Laws.name(…)`",
      };
    case "limit":
      return problem.limit === "depth"
        ? { message: "checking this nests too deeply", hint: "split it into smaller defs" }
        : { message: "checking this needs too much memory", hint: "if it should end, raise the limit with `--budget`" };
    case "internal":
      return {
        message: `bendts failed here: ${problem.error instanceof Error ? problem.error.message : problem.error}`,
        hint: "this is a fault in bendts, and says nothing of your program; please report it with this file",
      };
  }
}

function unreadable({ path, reason, siblings, span }: Of<"unreadable-file">): Wording {
  const written = spanText(span) || basename(path);
  const message = cannotRead(written, reason);
  if (reason === "too-large") return { code: "limit", message, hint: "split it into several files" };
  const stem = (name: string): string => basename(name, ".bend");
  const others = siblings.filter((name) => name.endsWith(".bend") && name !== basename(span.source.path));
  const near = nearest(stem(path), others.map(stem));
  if (near === undefined) return { message };
  const meant = `${written.slice(0, written.lastIndexOf("/") + 1)}${near}.bend`;
  return span.start === span.end
    ? { message, hint: `did you mean ${quoted(meant)}?` }
    : { message, ...instead(span, meant) };
}

function malformedPath({ flaw, part, span }: Of<"import-path">): Wording {
  const written = spanText(span);
  if (written === "Base") return { message: "`import Base` takes no alias", hint: "write `import Base`" };
  const unquoted = written.replace(/^(["'])(.+)\1$/, "$2");
  if (unquoted !== written) return { message: "the path of an import has no quotes", ...instead(span, unquoted) };
  if (written.includes("\\")) {
    return { message: "the path of an import is written with `/`", ...instead(span, written.replaceAll("\\", "/")) };
  }
  switch (flaw) {
    case "extension": {
      const meant = `${written.replace(/\.[A-Za-z]*$/, "")}.bend`;
      return { message: "the path of an import ends in `.bend`", ...instead(span, meant) };
    }
    case "package":
      return {
        message: `${quoted(part)} does not name a package`,
        hint: "write a lower-case name and a version of four numbers, as in `lists@1.0.0.0`, or `0x` and a hash",
      };
    case "word":
      return {
        message: `the path of an import cannot have ${part === "" ? "an empty part" : quoted(part)} in this place`,
        hint: /^\.\.?$/.test(part) ? "`./` and `../` may stand only at the start" : WORD_RULE,
      };
  }
}

function missingPackage({ name, shipped, span }: Of<"missing-package">): Wording {
  const message = `the package ${quoted(name)} is not installed`;
  const meant = shipped.find((other) => other.split("@")[0] === name.split("@")[0]) ?? nearest(name, shipped);
  if (meant !== undefined) return { message, ...instead(span, spanText(span).replace(name, meant)) };
  return { message, hint: `download it with ${quoted(`bendts add ${name}`)}` };
}

function cycle(files: readonly string[]): string {
  return (files.length > 8 ? [...files.slice(0, 4), "…", ...files.slice(-3)] : files).join(" → ");
}

function instead(span: Span, text: string): Pick<Diagnostic, "hint" | "fix"> {
  return { hint: `write ${quoted(text)}`, fix: [{ span, text }] };
}
