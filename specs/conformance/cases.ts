// Finds the conformance cases, and reads what the comments at the top of each say must happen. See README.md.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "pathe";
import type { Verdict } from "../../compiler/program/program.js";

export type Case = Readonly<{
  /** The path from the folder of cases. */
  name: string;
  /** The absolute path of the entry file. */
  entry: string;
  verdict: Verdict;
  /** Where the first error lies, if the case says. */
  fault: { file: string; line: number } | undefined;
  /** The lines that `bendts run` prints. */
  output: readonly string[];
  status: number;
}>;

const FOLDER = join(import.meta.dirname, "cases");
const VERDICTS = { accept: "ok", reject: "error", incomplete: "incomplete", unsafe: "unsafe" } as const;

export const cases: readonly Case[] = entriesUnder(FOLDER).map(readCase);

function entriesUnder(path: string): string[] {
  if (!statSync(path).isDirectory()) return path.endsWith(".bend") ? [path] : [];
  if (existsSync(join(path, "main.bend"))) return [join(path, "main.bend")];
  return readdirSync(path).flatMap((name) => entriesUnder(join(path, name)));
}

function readCase(entry: string): Case {
  const text = readFileSync(entry, "utf8");
  const comments = (key: string) => [...text.matchAll(new RegExp(`^# ${key}: ?(.*)$`, "gm"))].map(([, value]) => value);
  const expected = /^(accept|reject|incomplete|unsafe)(?: file (\S+))?(?: line (\d+))?\s*$/.exec(comments("expect")[0]);
  if (expected === null) throw new Error(`${entry} has no valid "# expect:" line`);
  const [, verdict, file, line] = expected;
  return {
    name: relative(FOLDER, entry),
    entry,
    verdict: VERDICTS[verdict as keyof typeof VERDICTS],
    fault: line ? { file: file ? resolve(dirname(entry), file) : entry, line: Number(line) } : undefined,
    output: [...comments("value"), ...comments("stdout")],
    status: Number(comments("exit")[0] ?? 0),
  };
}
