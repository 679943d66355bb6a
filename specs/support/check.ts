// Checks sources from memory against the real stdlib. Base is checked once for each spec file.

import { expect } from "vitest";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import type { Program } from "../../compiler/program/program.js";
import { Workspace } from "../../compiler/program/workspace.js";
import { diagnose } from "../../compiler/report/describe.js";
import { renderDiagnostics } from "../../compiler/report/terminal.js";

/** The text of `main.bend`, or several texts by their paths in the project. */
export type Sources = string | Record<string, string>;

/** The folder in which the sources seem to lie. */
export const PROJECT = "/project";

const host = new MemoryHost({}, new DiskHost());
const workspace = new Workspace(host);

export function check(sources: Sources, entry = "main.bend"): Program {
  host.files.clear();
  const files = typeof sources === "string" ? { [entry]: sources } : sources;
  for (const [path, text] of Object.entries(files)) host.files.set(`${PROJECT}/${path}`, text);
  return workspace.check(`${PROJECT}/${entry}`);
}

/** Checks a file on disk, given by its absolute path. */
export function checkFile(path: string): Program {
  return workspace.check(path);
}

/** What the terminal shows for a program, without colour. */
export function report(program: Program): string {
  return renderDiagnostics(diagnose(program), { displayPath: (path) => path.replace(`${PROJECT}/`, "") });
}

/** The codes of a program's errors, in order. */
export function errorCodes(program: Program): string[] {
  return diagnose(program).flatMap(({ severity, code }) => (severity === "error" ? [code] : []));
}

export function expectAccepted(sources: Sources, entry?: string): Program {
  const program = check(sources, entry);
  if (program.verdict !== "ok") expect.fail(`the verdict is ${program.verdict}\n${report(program)}`);
  return program;
}

/** Expects exactly these errors. */
export function expectRejected(sources: Sources, ...codes: [string, ...string[]]): Program {
  const program = check(sources);
  expect(errorCodes(program), report(program)).toEqual(codes);
  expect(program.verdict).toBe("error");
  return program;
}
