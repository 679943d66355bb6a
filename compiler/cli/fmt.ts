// `bendts fmt`

import { readFileSync } from "node:fs";
import { resolve } from "pathe";
import { type Formatted, formatSource } from "../format/format.js";
import { DiskHost } from "../node/disk-host.js";
import { WriteError, writeWhole } from "../node/write-file.js";
import { asSource, type Unreadable } from "../program/host.js";
import { cannotRead } from "../report/loading.js";
import { describeSyntaxProblem } from "../report/syntax.js";
import { quoted } from "../report/wording.js";
import { onLargeStack, rerunOnLargeStack } from "./large-stack.js";
import { sourceFiles } from "./paths.js";
import { printDiagnostics } from "./programs.js";
import { FAILURE, print, printError, SUCCESS, UsageError, WRONG_CALL, write } from "./terminal.js";
import { uninterrupted } from "./uninterrupted.js";

export type FormatOptions = Readonly<{ check?: boolean }>;

const STANDARD_INPUT = "-";

type Job = Readonly<{ file: string; text: string; result: Formatted } | ({ file: string } & Unreadable)>;

export async function fmt(paths: string[], { check = false }: FormatOptions): Promise<number> {
  if (paths.includes(STANDARD_INPUT)) {
    if (paths.length > 1) throw new UsageError("`-` formats standard input, and goes with no other path");
    // Standard input cannot be read a second time, so there is no trying the small stack first.
    if (!onLargeStack()) return rerunOnLargeStack();
  }
  let status = SUCCESS;
  for (const job of sourceFiles(paths).map(format)) status = Math.max(status, await finish(job, check));
  return status;
}

function format(file: string): Job {
  const text = asSource(file === STANDARD_INPUT ? readStandardInput() : new DiskHost().read(resolve(file)));
  if (typeof text !== "string") return { file, ...text };
  return { file, text, result: formatSource(file === STANDARD_INPUT ? "<stdin>" : resolve(file), text) };
}

function readStandardInput(): string | Unreadable {
  const bytes = readFileSync(0);
  return process.getBuiltinModule("node:buffer").isUtf8(bytes) ? bytes.toString() : { reason: "not-text" };
}

async function finish(job: Job, check: boolean): Promise<number> {
  if ("reason" in job) {
    printError(`error: ${cannotRead(job.file, job.reason)}`);
    return WRONG_CALL;
  }
  const { file, text, result } = job;
  if (result.kind === "syntax-errors") {
    await printDiagnostics(result.problems.map(describeSyntaxProblem));
    printError(`${file}: left as it is, since it does not parse`);
    return FAILURE;
  }
  if (result.kind === "unfaithful") {
    printError(`error[internal]: ${quoted(file)} is left as it is, since bendts could not format it faithfully`);
    return FAILURE;
  }
  if (file === STANDARD_INPUT && !check) write(1, result.text);
  else if (result.text !== text) return check ? notFormatted(file) : save(file, result.text);
  return SUCCESS;
}

function notFormatted(file: string): number {
  print(`${file}: not formatted`);
  return FAILURE;
}

async function save(file: string, text: string): Promise<number> {
  try {
    await uninterrupted(() => writeWhole(file, text));
  } catch (error) {
    if (!(error instanceof WriteError)) throw error;
    printError(`error: ${error.message}; it is left as it is`);
    return FAILURE;
  }
  print(`${file}: formatted`);
  return SUCCESS;
}
