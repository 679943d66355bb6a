// An emitted module as data, before it is written out with ts-morph or as a script.

import type { Span } from "../source/source.js";
import type { Code } from "./code.js";

type Common = Readonly<{ name: string; isExported: boolean; comment: readonly string[] }>;

export type FunctionDeclaration = Common &
  Readonly<{
    kind: "function";
    span: Span;
    isGenerator: boolean;
    typeParameters: readonly string[];
    /** Types are absent from JavaScript. */
    parameters: readonly Readonly<{ name: string; type: string | undefined }>[];
    returnType: string | undefined;
    statements: readonly Code[];
  }>;

export type TypeDeclaration = Common & Readonly<{ kind: "type"; typeParameters: readonly string[]; type: Code }>;
export type ConstantDeclaration = Common & Readonly<{ kind: "constant"; value: Code }>;
export type Declaration = FunctionDeclaration | TypeDeclaration | ConstantDeclaration;

/** `name` is what the other side calls it, and `local` what this module does. */
export type Specifier = Readonly<{ name: string; local: string; isType: boolean }>;
export type Import = Readonly<{ from: string; specifiers: readonly Specifier[] }>;

export type EmittedModule = Readonly<{
  /** From the output folder, without an extension. */
  path: string;
  header: readonly string[];
  imports: readonly Import[];
  declarations: readonly Declaration[];
  /** Exports whose declarations have another name, so as not to hide a global. */
  renamedExports: readonly Specifier[];
}>;

/** `path` is from the output folder. */
export type OutputFile = Readonly<{ path: string; text: string }>;
