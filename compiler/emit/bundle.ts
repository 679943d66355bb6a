// For a bundler: an entry file and all that it imports as one JavaScript module, with its declarations.

import { dirname, relative } from "pathe";
import type { Host } from "../program/host.js";
import type { Program } from "../program/program.js";
import type { Diagnostic } from "../source/diagnostic.js";
import { Assembler } from "./assemble.js";
import { type CompileOptions, compileEntry } from "./entry.js";
import { scriptAt } from "./foreign.js";
import { link } from "./project.js";
import { writeEsModule } from "./script.js";
import { sourceMap, sourceUrl } from "./source-map.js";

export type Bundled = Readonly<{
  code: string;
  map: string;
  declarations: string;
  warnings: readonly Diagnostic[];
}>;

/** The program's verdict is `ok` or `unsafe`. May throw a `CompileError`. */
export function bundleProgram(program: Program, host: Host, options: CompileOptions): Bundled {
  const entry = compileEntry(program, options);
  const [plain, typed] = [false, true].map((isTyped) => link([entry], { host, isTyped, isOneModule: true }));
  const { text, mappings } = writeEsModule(plain.modules[0], (specifier) => scriptAt(plain, specifier));
  const fromEntry = (path: string): string => relative(dirname(program.entry.path), path);
  return {
    code: text,
    map: sourceMap(program.entry.path, mappings, (source) => sourceUrl(source, [program], fromEntry)),
    declarations: new Assembler().write(typed.modules[0], false).text,
    warnings: entry.warnings,
  };
}
