// Runs the built command, as a user does.

import { spawnSync } from "node:child_process";
import { join } from "pathe";

export const BIN = join(import.meta.dirname, "../../bin/bendts.js");

export function bendts(cwd: string, ...args: string[]): { status: number | null; stdout: string; stderr: string } {
  const options = { cwd, encoding: "utf8", timeout: 100_000, maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
  return { status, stdout, stderr };
}
