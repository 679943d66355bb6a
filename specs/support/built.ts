// Builds sources from memory: as the files that `bendts build` writes, or as exports that a spec can call at once.

import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { compileFunction } from "node:vm";
import { join } from "pathe";
import { buildPrograms } from "../../compiler/emit/build.js";
import { compileEntry } from "../../compiler/emit/entry.js";
import { link } from "../../compiler/emit/project.js";
import { writeFunctionBody } from "../../compiler/emit/script.js";
import { DiskHost } from "../../compiler/node/disk-host.js";
import { installation } from "../../compiler/node/installation.js";
import { MemoryHost } from "../../compiler/program/memory-host.js";
import type { Program } from "../../compiler/program/program.js";
import * as core from "../../runtime/core/index.js";
import * as io from "../../runtime/io/index.js";
import * as tensor from "../../runtime/tensor/index.js";
import { expectAccepted, PROJECT, type Sources } from "./check.js";
import { folderWith } from "./folder.js";

type Options = { js?: boolean; kernels?: boolean };

export function filesOf(programs: Program[], options: Options = {}, scripts = {}): Record<string, string> {
  const host = new MemoryHost(scripts, new DiskHost());
  const { files } = buildPrograms(programs, { host, folder: `${PROJECT}/out`, ...options });
  return Object.fromEntries(files.map(({ path, text }) => [path, text]));
}

/** The files of the output folder, by their paths in it. */
export function built(sources: Sources, options: Options = {}): Record<string, string> {
  return filesOf([expectAccepted(sources)], options);
}

/** The program as one module of JavaScript, and its exports running on the runtime that specs import. */
export function loaded(sources: Sources, options: Options = {}) {
  const entry = compileEntry(expectAccepted(sources), options);
  const [module] = link([entry], { host: new DiskHost(), isTyped: false, isOneModule: true }).modules;
  const imports = module.imports.map(({ from }) => ({ core, io, tensor })[from.replace("bendts/runtime/", "")]);
  const { text } = writeFunctionBody(module);
  return { text, exports: compileFunction(text, ["$"])(imports) };
}

export function exportsOf(sources: Sources, options: Options = {}) {
  return loaded(sources, options).exports;
}

/** A folder with these files, in which `bendts` is installed. */
export function projectWith(files: Record<string, string>): string {
  const folder = folderWith({ "package.json": '{ "type": "module" }', ...files });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(installation, join(folder, "node_modules/bendts"), "junction");
  return folder;
}

const STRICT = {
  strict: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  noImplicitReturns: true,
  noFallthroughCasesInSwitch: true,
  allowUnreachableCode: false,
  allowUnusedLabels: false,
  verbatimModuleSyntax: true,
  erasableSyntaxOnly: true,
  allowArbitraryExtensions: true,
  module: "nodenext",
  target: "es2022",
  types: [],
  noEmit: true,
};

/** What `tsc` has to say about these files, with every strict option on and without Node's types. */
export function typeErrors(files: Record<string, string>): string {
  const cwd = projectWith({ ...files, "tsconfig.json": JSON.stringify({ compilerOptions: STRICT }) });
  const tsc = join(installation, "node_modules/typescript/bin/tsc");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd, encoding: "utf8" });
  return status === 0 ? "" : stdout + stderr || `tsc ended with ${status}`;
}
