// Loads a compiled `main` into this process, with no file written, and reads stack traces back to Bend's lines.

import { compileFunction } from "node:vm";
import type { Mapping } from "../emit/code.js";
import { type Script, setUpCode } from "../emit/foreign.js";
import type { Main } from "../emit/main.js";
import type { Span } from "../source/source.js";

const FILE_NAME = "bendts:main";
const FRAME = /^\s*at (?:(?:\S*\.)?(\S+) (?:\[.*\] )?\()?bendts:main:(\d+):(\d+)\)?$/gm;

const RUNTIME: Readonly<Record<string, () => Promise<unknown>>> = {
  "bendts/runtime/core": () => import("../../runtime/core/index.js"),
  "bendts/runtime/io": () => import("../../runtime/io/index.js"),
  "bendts/runtime/tensor": () => import("../../runtime/tensor/index.js"),
};

function loadScript(script: Script): unknown {
  const setUp = compileFunction(`return ${setUpCode(script)}`, [], { filename: script.sourcePath, lineOffset: -1 })();
  return { script: { setUp, location: script.sourcePath } };
}

/** Only a debugger reads the map, so it is made only for one. */
async function debuggerComment({ code }: Main): Promise<string> {
  if (!process.features.inspector || process.getBuiltinModule("node:inspector").url() === undefined) return "";
  const { inlineSourceMap } = await import("../emit/source-map.js");
  const { pathToFileURL } = process.getBuiltinModule("node:url");
  return inlineSourceMap(FILE_NAME, code.mappings, ({ path }) => pathToFileURL(path).href);
}

/** Gives a function that runs the foreign scripts and then computes `main`. */
export async function loadMain(main: Main): Promise<() => unknown> {
  const runtime = await Promise.all(
    main.imports.map((each) => (typeof each === "string" ? RUNTIME[each]() : undefined)),
  );
  const start = compileFunction(main.code.text + (await debuggerComment(main)), ["$"], { filename: FILE_NAME });
  return () =>
    start(main.imports.map((each, at) => (typeof each === "string" ? runtime[at] : loadScript(each)))).main();
}

export type Call = Readonly<{ name: string | undefined; span: Span }>;

/** The calls of compiled code in an error's stack, innermost first. */
export function callsIn(error: unknown, { code }: Main): Call[] {
  const frames = error instanceof Error ? [...(error.stack ?? "").matchAll(FRAME)] : [];
  return frames.flatMap(([, name, line, column]) => {
    const isBefore = (mapping: Mapping): boolean =>
      mapping.line < Number(line) - 1 || (mapping.line === Number(line) - 1 && mapping.column < Number(column));
    const span = code.mappings.findLast(isBefore)?.span;
    return span === undefined ? [] : [{ name, span }];
  });
}
