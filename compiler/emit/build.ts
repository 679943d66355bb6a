// `build`: checked programs in, files out.

import { basename, dirname, join, relative } from "pathe";
import type { Host } from "../program/host.js";
import type { Program } from "../program/program.js";
import type { Diagnostic } from "../source/diagnostic.js";
import type { Source } from "../source/source.js";
import { Assembler } from "./assemble.js";
import { generatedFrom } from "./comments.js";
import { type CompileOptions, compileEntry } from "./entry.js";
import { SCRIPT_DECLARATIONS, scriptValue } from "./foreign.js";
import type { OutputFile } from "./module.js";
import { link } from "./project.js";
import { sourceMap, sourceMapComment, sourceUrl } from "./source-map.js";

export type BuildOptions = CompileOptions &
  Readonly<{
    host: Host;
    /** The real path of the output folder, from which source maps find the sources. */
    folder: string;
    /** JavaScript and declaration files, in place of TypeScript. */
    js?: boolean;
  }>;

export type Build = Readonly<{ files: readonly OutputFile[]; warnings: readonly Diagnostic[] }>;

/** The programs' verdicts are `ok` or `unsafe`, and their entry files' stems differ. May throw a `CompileError`. */
export function buildPrograms(programs: readonly Program[], { host, folder, js, kernels }: BuildOptions): Build {
  const entries = programs.map((program) => compileEntry(program, { kernels }));
  const assembler = new Assembler();
  const typed = link(entries, { host, isTyped: true });
  const files: OutputFile[] = [];
  for (const module of (js ? link(entries, { host, isTyped: false }) : typed).modules) {
    const path = `${module.path}.${js ? "js" : "ts"}`;
    const { text, mappings } = assembler.write(module, true);
    const fromHere = (file: string): string => relative(dirname(join(folder, path)), file);
    const urlOf = (source: Source): string => sourceUrl(source, programs, fromHere);
    files.push(
      { path, text: text + sourceMapComment(`${encodeURIComponent(basename(path))}.map`) },
      { path: `${path}.map`, text: sourceMap(basename(path), mappings, urlOf) },
    );
  }
  for (const module of js ? typed.modules : []) {
    files.push({ path: `${module.path}.d.ts`, text: assembler.write(module, false).text });
  }
  for (const script of typed.scripts) {
    const header = `// ${generatedFrom(basename(script.sourcePath))}\n\n`;
    files.push(
      { path: `${script.path}.js`, text: `${header}export const script = ${scriptValue(script)};\n` },
      { path: `${script.path}.d.ts`, text: header + SCRIPT_DECLARATIONS },
    );
  }
  return { files, warnings: entries.flatMap(({ warnings }) => warnings) };
}
