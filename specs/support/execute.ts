// Runs a checked program's `main` in this process, as `bendts run` would in its own.

import { compileMain } from "../../compiler/emit/main.js";
import type { CompileOptions } from "../../compiler/ir/compile.js";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { loadMain } from "../../compiler/node/load-main.js";
import type { Program } from "../../compiler/program/program.js";
import { endingOf, runIO } from "../../runtime/io/run.js";

export async function execute(program: Program, options: CompileOptions = {}) {
  const main = compileMain(program, new DiskHost(), options);
  const compute = await loadMain(main);
  const ended = { status: 0, stdout: "", stderr: "" };
  try {
    if (main.print) ended.stdout = `${main.print(compute())}\n`;
    else {
      const [stdout, stderr] = ["stdout", "stderr"].map((stream) => (text: string) => (ended[stream] += text));
      await runIO(compute() as never, { args: [program.entry.path], stdout, stderr });
    }
  } catch (error) {
    const { status, lines } = endingOf(error);
    return { ...ended, status, stderr: ended.stderr + lines.map((line) => `${line}\n`).join("") };
  }
  return ended;
}
