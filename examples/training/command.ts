// What the training commands share: their options, and how they fail.

import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";

export type SharedOptions = { seed: number; out: string; load?: string };

/** npm runs a script in the package's root, but the user names files from where they were. */
export const usersPath = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);

export function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("It must be a whole number of at most nine digits.");
  return Number(text);
}

export function trainingCommand(script: string): Command {
  return new Command(`npm run ${script} --`)
    .option("--seed <n>", "decides the first weights and the order of the data", wholeNumber, 1)
    .option("--load <file>", "starts from saved weights", usersPath)
    .option("--out <folder>", "where the weights and the loss curve go", "out");
}

/** Makes the folder at once, so that a bad one is found before the training and not after it. */
export function outputPaths(out: string, name: string): { weights: string; curve: string } {
  const folder = usersPath(out);
  mkdirSync(folder, { recursive: true });
  return { weights: join(folder, `${name}.safetensors`), curve: join(folder, `${name}-loss.svg`) };
}

export function run(command: Command): Promise<unknown> {
  return command.parseAsync().catch((error: Error) => command.error(`error: ${error.message}`));
}
