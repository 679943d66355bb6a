// The files that someone is editing: their checked programs, who imports whom, and trials of edits not yet made.

import { dirname } from "pathe";
import type { Law } from "../core/declarations.js";
import { baseFolder } from "../program/base.js";
import { BendFile } from "../program/files.js";
import { Locator } from "../program/locator.js";
import type { MemoryHost } from "../program/memory-host.js";
import type { Module, Program } from "../program/program.js";
import type { Workspace } from "../program/workspace.js";
import { diagnose } from "../report/describe.js";
import type { Diagnostic, Edit } from "../source/diagnostic.js";
import { Source } from "../source/source.js";
import { applyEdits } from "./edits.js";
import { outlineOf } from "./outline.js";

/** A file, and a program that holds it. */
export type CheckedFile = Readonly<{ program: Program; module: Module }>;

/** The entry through which Base's files are seen. */
const BASE_ENTRY = "/<Base>.bend";

export class Project {
  private readonly programs = new Map<string, Program>();
  private readonly baseFolder: string;

  /** `workspace` reads through `host`, whose files are the open buffers. `onDisk` lists the project's saved files. */
  constructor(
    private readonly workspace: Workspace,
    readonly host: MemoryHost,
    private readonly onDisk: () => readonly string[],
  ) {
    this.baseFolder = baseFolder(host);
  }

  /** The file as the entry of a program, checked again if any text has changed. Base can be read, but not edited. */
  file(path: string): CheckedFile | undefined {
    if (!this.isInBase(path)) {
      const program = this.program(path);
      return { program, module: program.entry };
    }
    const program = this.checkWith(BASE_ENTRY, new Map([[BASE_ENTRY, "import Base"]]));
    const module = program.modules.find((module) => module.path === path);
    return module && this.isCurrent(module) ? { program, module } : undefined;
  }

  /** Call this when files may have come or gone. */
  forgetPrograms(): void {
    this.programs.clear();
  }

  /** The entry file at `path` as it would be after `edits`, which may lie in any files. */
  trial(path: string, edits: readonly Edit[]): CheckedFile {
    const program = this.checkWith(path, applyEdits(edits));
    return { program, module: program.entry };
  }

  /** What `check` says of a program, less the open laws that some other file of the project fills. */
  diagnostics(program: Program): Diagnostic[] {
    const filled = new Set(program.openLaws.filter((law) => this.isFilled(law)).map(({ nameSpan }) => nameSpan));
    return diagnose(program).filter(({ code, span }) => code !== "open-law" || !filled.has(span));
  }

  isFilled({ name, nameSpan }: Law): boolean {
    return this.sources(`.${name.text}`).some((source) =>
      this.aliasesOf(nameSpan.source.path, source.path).some((alias) =>
        outlineOf(source).some((item) => item.kind === "fill" && item.name === `${alias}.${name.text}`),
      ),
    );
  }

  /** The files of the project, saved or open, whose text holds `mentioning`. */
  sources(mentioning = ""): Source[] {
    const paths = new Set([...this.host.files.keys(), ...this.onDisk()]);
    return [...paths].flatMap((path) => {
      const source = this.isInBase(path) ? undefined : this.source(path);
      return source?.text.includes(mentioning) ? [source] : [];
    });
  }

  source(path: string): Source | undefined {
    const file = this.workspace.files.open(path);
    return file instanceof BendFile ? file.source : undefined;
  }

  /** The aliases under which the file at `importer` imports the one at `path`. */
  aliasesOf(path: string, importer: string): string[] {
    const file = this.workspace.files.open(importer);
    const locator = new Locator(this.host, dirname(importer));
    return (file instanceof BendFile ? file.header.imports : []).flatMap((line) => {
      if (line.kind === "base") return [];
      const place = locator.locate(line.path, { path: importer, label: "", package: undefined });
      return !("code" in place) && place.path === path ? [line.alias] : [];
    });
  }

  private isInBase(path: string): boolean {
    return dirname(path) === this.baseFolder;
  }

  private program(path: string): Program {
    const known = this.programs.get(path);
    if (known?.modules.toReversed().every((module) => module.inBase || this.isCurrent(module))) return known;
    this.programs.delete(path);
    const program = this.workspace.check(path);
    this.programs.set(path, program);
    return program;
  }

  private isCurrent({ path, source }: Module): boolean {
    const text = this.host.read(path);
    return typeof text === "string" && new Source(path, text).text === source.text;
  }

  private checkWith(entry: string, texts: ReadonlyMap<string, string>): Program {
    const { files } = this.host;
    const buffers = [...files];
    for (const [path, text] of texts) files.set(path, text);
    try {
      return this.workspace.check(entry);
    } finally {
      files.clear();
      for (const [path, text] of buffers) files.set(path, text);
    }
  }
}
