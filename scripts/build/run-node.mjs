// Runs a script quietly. What it printed is shown only if it fails.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

export async function runNode(...args) {
  try {
    await promisify(execFile)(process.execPath, args);
  } catch (error) {
    throw new Error(`${args.join(" ")} failed:\n${error.stdout}${error.stderr}`);
  }
}
