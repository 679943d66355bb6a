// The frame of the command: reads the command line, runs one command, and turns whatever happens into a status.

import { CommanderError } from "commander";
import { WriteError } from "../node/write-file.js";
import { isStackOverflow, OutOfMemory } from "../program/mishaps.js";
import { commandLine } from "./commands.js";
import { commandArguments, onLargeStack, rerunOnLargeStack } from "./large-stack.js";
import { FAILURE, printError, UsageError, WRONG_CALL } from "./terminal.js";

export { keepDefaultFlags } from "../node/engine.js";

export async function main(): Promise<void> {
  try {
    await commandLine().parseAsync(commandArguments(), { from: "user" });
  } catch (error) {
    process.exitCode = isStackOverflow(error) && !onLargeStack() ? await rerunOnLargeStack() : statusOf(error);
  }
}

function statusOf(error: unknown): number {
  // Commander has printed its help, version or complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_CALL;
  if (error instanceof UsageError) {
    printError(`error: ${error.message}`);
    return WRONG_CALL;
  }
  if (isStackOverflow(error)) printError("error[limit]: the program nests too deeply");
  else if (error instanceof OutOfMemory) printError("error[limit]: compiling takes too much memory; see --budget");
  else if (error instanceof WriteError || (error instanceof Error && "syscall" in error))
    printError(`error: ${error.message}`);
  else printError(`error[internal]: bendts failed: ${error instanceof Error ? error.message : error}`);
  if (process.env.BENDTS_DEBUG && error instanceof Error) printError(`${error.stack}`);
  return FAILURE;
}
