// Foreign effects. Each script becomes a module of its own, and each foreign def a function that gives its action.

import jsTokens from "js-tokens";
import { basename, dirname, resolve } from "pathe";
import type { Def, Law } from "../core/declarations.js";
import { root } from "../core/names.js";
import { CompileError } from "../ir/compile.js";
import type { Signature, Type } from "../ir/types.js";
import type { Host } from "../program/host.js";
import type { Module, Program } from "../program/program.js";
import { badScript, noScript, unknownIdentity } from "../report/building.js";
import { cannotRead } from "../report/loading.js";
import type { Span } from "../source/source.js";
import { bracketed, type Code } from "./code.js";
import { commentAbove } from "./comments.js";
import type { Linker } from "./linker.js";
import { stringLiteral } from "./literals.js";
import { specifierOf } from "./paths.js";
import type { Linked, Project } from "./project.js";
import { nameTypeParameters, typeText } from "./types.js";

/** `path` is from the output folder, without an extension. `text` has each `CID(…)` replaced. */
export type Script = Readonly<{ path: string; sourcePath: string; text: string }>;

const SCOPE = "io_eff, io_done, io_fail, io_tup, io_bytes, io_text, io_list, io_unlist, io_push, io_park_on, require";
const ANSWER_CHECKS: Readonly<Partial<Record<Type["kind"], string>>> = {
  nat: "checkNat",
  f32: "checkF32",
  char: "checkChar",
  string: "checkString",
};

/** A script as a function of the names in its scope. The inner function lets it declare any of them itself. */
export function setUpCode({ text }: Script): string {
  return `({ ${SCOPE} }) => (function () {\n${text}\n})()`;
}

/** What a script's module exports. */
export function scriptValue(script: Script): string {
  return `{ location: import.meta.url, setUp: ${setUpCode(script)} }`;
}

/** The script that the first module imports by `specifier`, if that names one. */
export function scriptAt({ modules, scripts }: Linked, specifier: string): Script | undefined {
  return scripts.find(({ path }) => specifierOf(path, modules[0].path) === specifier);
}

export const SCRIPT_DECLARATIONS = `import type { ForeignScript } from "bendts/runtime/io";

export declare const script: ForeignScript;
`;

/** Parses a script without running it. A host that forbids this throws an `EvalError`, and the script passes. */
function checkSyntax(text: string, path: string, span: Span): void {
  try {
    new Function(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) return;
    const hint =
      "`node --check` finds the line. A script loads modules with `require`, and has no `import` or `export`";
    throw new CompileError(badScript(`\`${path}\` is not a valid script: ${error.message}`, span, hint));
  }
}

export class Foreign {
  readonly scripts = new Map<string, Script>();
  private readonly effects = new Map<string, Readonly<{ linker: Linker; name: string }>>();
  private readonly identities = new Map<string, string>();
  private perform: string | undefined;

  constructor(
    private readonly project: Project,
    private readonly programs: readonly Program[],
    private readonly host: Host,
  ) {}

  /** The function that gives the action of a foreign def. */
  effectOf(declaration: Def | Law, signature: Signature): Readonly<{ linker: Linker; name: string }> {
    const program = this.programs.find(({ book }) => book.global(declaration.name) === declaration) as Program;
    const identity = this.identityOf(program, declaration);
    let effect = this.effects.get(identity);
    if (effect === undefined) {
      const linker = this.project.foreignHome();
      const name = linker.claim(declaration.name.text);
      effect = { linker, name };
      this.effects.set(identity, effect);
      this.addScripts(program, declaration);
      this.perform ??= linker.claim("perform");
      this.project.later(() => this.declare(linker, name, identity, declaration, signature));
    }
    return effect;
  }

  /** Declares the constant that runs every script, now that all are known. */
  finish(): void {
    if (this.perform === undefined) return;
    const linker = this.project.foreignHome();
    const scripts = [...this.scripts.values()].map(({ path }) =>
      linker.import(specifierOf(path, linker.path), "script", false),
    );
    linker.addConstant(this.perform, [linker.runtime("io", "foreignEffects"), bracketed("(", scripts, ")")]);
  }

  /** The def's name as `run` prints it, with a number if another entry file has one of that name. */
  private identityOf(program: Program, { name, span }: Def | Law): string {
    const key = `${span.source.path} ${name.text}`;
    const wanted = name.namespace === root ? name.text : `${program.moduleOf(name.namespace)?.label}.${name.text}`;
    const isTaken = [...this.identities.values()].includes(wanted);
    const identity = this.identities.get(key) ?? (isTaken ? `${wanted} ${this.identities.size}` : wanted);
    this.identities.set(key, identity);
    return identity;
  }

  private addScripts(program: Program, declaration: Def | Law): void {
    const imports = program.book.body(declaration.name)?.foreign ?? [];
    const scripts = imports.filter(({ path }) => path.endsWith(".js"));
    if (scripts.length === 0) throw new CompileError(noScript(declaration, imports[0].span));
    for (const { path, span } of scripts) {
      const written = resolve(dirname(span.source.path), path);
      const sourcePath = this.host.realPath(written) ?? written;
      if (this.scripts.has(sourcePath)) continue;
      const source = this.host.read(sourcePath);
      if (typeof source !== "string") throw new CompileError(badScript(cannotRead(path, source.reason), span));
      const module = program.modules.find((each) => each.path === span.source.path) as Module;
      const plain = source
        .replace(/^\uFEFF/, "")
        .replace(/^#!/, "//")
        .replaceAll("\r\n", "\n");
      const text = this.replaceIds(plain, program, module, span);
      checkSyntax(text, path, span);
      const stem = basename(path, ".js").replace(/[^\w-]/g, "_");
      this.scripts.set(sourcePath, { path: this.project.paths.claim(`foreign/${stem}`), sourcePath, text });
    }
  }

  private replaceIds(text: string, program: Program, module: Module, span: Span): string {
    // Strings and comments are blanked in a copy, so that only code is searched.
    const isCode = (type: string): boolean => !/Comment|Literal|Template/.test(type) || type === "NumericLiteral";
    const code = Array.from(jsTokens(text), ({ type, value }) =>
      isCode(type) ? value : " ".repeat(value.length),
    ).join("");
    return text.replace(/(?<![\w$])CID\(\s*([\w.]+)\s*\)/g, (whole, name: string, offset: number) => {
      if (!code.startsWith("CID(", offset)) return whole;
      const [alias, ...rest] = name.split(".");
      const candidates = [
        module.aliases.get(alias)?.name(rest.join(".")),
        module.namespace.name(name),
        root.name(name),
      ];
      for (const candidate of candidates.filter((each) => each !== undefined)) {
        const global = program.book.global(candidate);
        if (global !== undefined && global.kind !== "datatype") return stringLiteral(this.identityOf(program, global));
        if (program.book.constructorNamed(candidate)) return stringLiteral(candidate.text);
      }
      throw new CompileError(unknownIdentity(whole, span));
    });
  }

  private declare(linker: Linker, name: string, identity: string, declaration: Def | Law, signature: Signature): void {
    const { typeParameters, parameters, result } = signature;
    const scope = linker.openFunction(new Set());
    const types = [result, ...parameters.map(({ type }) => type)];
    const names = { linker, parameters: nameTypeParameters(scope, linker.isTyped ? typeParameters : [], types) };
    const text = (type: Type): string | undefined => (linker.isTyped ? typeText(type, names) : undefined);
    const declared = parameters.map(({ type }) => ({ name: scope.claim("argument"), type: text(type) }));
    const args = declared.map(({ name }, index) =>
      ["char", "string"].includes(parameters[index].type.kind) ? `${linker.runtime("core", "textOut")}(${name})` : name,
    );
    const operands: Code[] = [stringLiteral(identity), bracketed("[", args, "]")];
    const check = result.kind === "io" ? ANSWER_CHECKS[result.answer.kind] : undefined;
    if (check !== undefined) {
      operands.push(`(answer) => ${linker.runtime("core", check)}(answer, ${stringLiteral(identity)}, "its answer")`);
    }
    linker.functions.push({
      kind: "function",
      name,
      isExported: false,
      comment: commentAbove(declaration.span),
      span: declaration.span,
      isGenerator: false,
      typeParameters: [...names.parameters.values()],
      parameters: declared,
      returnType: text(result),
      statements: [[`return ${this.perform}`, bracketed("(", operands, ")"), ";"]],
    });
  }
}
