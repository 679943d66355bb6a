// `npm run torch-cases -- FILE`: runs PyTorch's reference cases through Bend that bendts has compiled.

import { dirname, join, resolve } from "node:path";
import { Command } from "commander";
import { type CaseFile, readCases } from "./cases.js";
import { compile } from "./compile.js";
import { judge } from "./judge.js";

const command = new Command("npm run torch-cases --")
  .argument("[file]", "the cases", join(import.meta.dirname, "fixtures/cases.json"))
  .option("--no-kernels", "compile the tensor library as it is written")
  .parse();

function read(path: string): CaseFile {
  try {
    return readCases(path);
  } catch (error) {
    return command.error(`cannot read ${path}: ${(error as Error).message}`, { exitCode: 2 });
  }
}

// npm has moved to the package's root, but the user named the file from where they were.
const path = resolve(process.env.INIT_CWD ?? ".", command.processedArgs[0]);
const file = read(path);
const { lines, ok } = judge(await compile(command.opts()), file, dirname(path));
console.log(lines.join("\n"));
process.exitCode = ok ? 0 : 1;
