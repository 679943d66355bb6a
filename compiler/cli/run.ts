// `bendts run`

import type { IO } from "../../runtime/io/actions.js";
import { compileMain, type Main } from "../emit/main.js";
import { CompileError } from "../ir/compile.js";
import { callsIn, loadMain } from "../node/load-main.js";
import { canBeBuilt } from "../program/program.js";
import { displayPath } from "../report/paths.js";
import { type BudgetOption, checkEntry, commandWorkspace, diagnosticsOf, printDiagnostics } from "./programs.js";
import { FAILURE, print, printError, readerHasLeft, SUCCESS } from "./terminal.js";

export type RunOptions = BudgetOption & Readonly<{ kernels: boolean }>;

export async function run(file: string, args: string[], options: RunOptions): Promise<number> {
  const workspace = commandWorkspace(options);
  const program = checkEntry(workspace, file);
  if (!canBeBuilt(program)) {
    await printDiagnostics(await diagnosticsOf(program));
    return FAILURE;
  }
  try {
    return await execute(compileMain(program, workspace.host, options), [file, ...args]);
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    await printDiagnostics([error.diagnostic]);
    return FAILURE;
  }
}

async function execute(main: Main, args: readonly string[]): Promise<number> {
  const compute = await loadMain(main);
  const trace = (error: unknown): string[] =>
    callsIn(error, main).map(({ name, span: { source, start } }) => {
      const { line, column } = source.position(start);
      const place = `${displayPath(source.path)}:${line}:${column}`;
      return `    at ${name === undefined ? place : `${name} (${place})`}`;
    });
  if (main.print === undefined) {
    return (await import("../../runtime/io/run.js")).runMain(compute as () => IO<unknown>, args, trace);
  }
  let value: unknown;
  try {
    value = compute();
  } catch (error) {
    const { status, lines } = (await import("../../runtime/io/run.js")).endingOf(error);
    printError([...lines, ...trace(error)].join("\n"));
    return status;
  }
  print(main.print(value));
  if (readerHasLeft()) (await import("../../runtime/io/run.js")).dieOfClosedPipe();
  return SUCCESS;
}
