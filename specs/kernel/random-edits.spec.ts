// No edit of a valid program makes the checker or its report crash, hang or blame itself.

import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import { Workspace } from "../../compiler/program/workspace.js";
import { diagnose } from "../../compiler/report/describe.js";
import { renderDiagnostics } from "../../compiler/report/terminal.js";
import { cases } from "../conformance/cases.js";

const host = new MemoryHost({}, new DiskHost());
const workspace = new Workspace(host, { stepLimit: 300_000 });

const programs = cases
  .filter(({ verdict }) => verdict === "ok")
  .map(({ entry }) => readFileSync(entry, "utf8").replace(/^#.*\n/gm, ""))
  .filter((text) => text.includes("def") && text.length < 4000 && !/^import .* as /m.test(text))
  .map((text) => text.match(/[\w.]+|\s+|./gs));

const STRAYS = [
  "(",
  ")",
  "{",
  "}",
  "<",
  ">",
  ",",
  ":",
  "+",
  "-",
  "~",
  "_",
  "=>",
  "->",
  "=",
  "{==}",
  "?x",
  "\\{}",
  "0n",
  "Type",
  "\n",
];

/** Most edits swap one name for another of the program, as those get past the parser and reach the kernel. */
function edited(tokens, edits) {
  const result = [...tokens];
  const names = tokens.flatMap((token, index) => (/^\w/.test(token) ? [index] : []));
  for (const [kind, at, other] of edits) {
    if (kind < 5) result[names[at % names.length]] = tokens[names[other % names.length]];
    else if (kind === 5) result[at % tokens.length] = "";
    else if (kind === 6) result[at % tokens.length] += STRAYS[other % STRAYS.length];
    else result[names[at % names.length]] = STRAYS[other % STRAYS.length];
  }
  return result.join("");
}

test("random edits always end in a verdict and a report", () => {
  const place = fc.noBias(fc.nat(100_000));
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(7)), place, place), { minLength: 1, maxLength: 3 });
  const sources = fc.tuple(place, edits).map(([which, made]) => edited(programs[which % programs.length], made));
  const survives = fc.property(sources, (source) => {
    host.files.set("/project/main.bend", source);
    const program = workspace.check("/project/main.bend");
    const diagnostics = diagnose(program);
    expect(renderDiagnostics(diagnostics, {})).not.toMatch(/\[internal\]|\[object Object\]/);
    expect(diagnostics.some(({ severity }) => severity === "error")).toBe(program.verdict === "error");
  });
  fc.assert(survives, { seed: 3, numRuns: 1500, endOnFailure: true });
});
