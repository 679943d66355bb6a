// Writes a module of JavaScript with no help from ts-morph, which takes longer to load than most programs to run.

import { block, bracketed, type Code, from, hardLine, join, type Layout, layOut } from "./code.js";
import { type Script, scriptValue } from "./foreign.js";
import { stringLiteral } from "./literals.js";
import type { Declaration, EmittedModule, Import, Specifier } from "./module.js";

function declarationCode(declaration: Declaration): Code {
  if (declaration.kind === "type") return "";
  if (declaration.kind === "constant") return [`const ${declaration.name} = `, declaration.value, ";"];
  const { name, span, isGenerator, parameters, statements } = declaration;
  const names = parameters.map((parameter) => parameter.name);
  return from(span, [`function${isGenerator ? "*" : ""} ${name}`, bracketed("(", names, ")"), " ", block(statements)]);
}

function braces(specifiers: readonly Specifier[], spell: (specifier: Specifier) => string): Code {
  const items = specifiers.map((specifier) => (specifier.name === specifier.local ? specifier.name : spell(specifier)));
  return bracketed("{", items, "}");
}

function exportsOf({ declarations, renamedExports }: EmittedModule): Specifier[] {
  const plain = declarations.filter(({ isExported }) => isExported);
  return [...plain.map(({ name }) => ({ name, local: name, isType: false })), ...renamedExports];
}

/** A foreign script, which `scriptAt` tells from other imports, is written in place. */
export function writeEsModule(module: EmittedModule, scriptAt: (specifier: string) => Script | undefined): Layout {
  const importCode = ({ from: source, specifiers }: Import): Code => {
    const script = scriptAt(source);
    if (script) return join(hardLine, `const ${specifiers[0].local} = ${scriptValue(script)};`.split("\n"));
    return [
      "import ",
      braces(specifiers, ({ name, local }) => `${name} as ${local}`),
      ` from ${stringLiteral(source)};`,
    ];
  };
  const exports = ["export ", braces(exportsOf(module), ({ name, local }) => `${local} as ${name}`), ";", hardLine];
  return layOut(
    join(hardLine, [...module.imports.map(importCode), ...module.declarations.map(declarationCode), exports]),
  );
}

/** The body of a function that returns the exports. Its parameter `$` holds the imported modules, in order. */
export function writeFunctionBody(module: EmittedModule): Layout {
  const spell = ({ name, local }: Specifier): string => `${name}: ${local}`;
  const imports = module.imports.map(({ specifiers }, index) => [
    "const ",
    braces(specifiers, spell),
    ` = $[${index}];`,
  ]);
  const exports = ["return ", braces(exportsOf(module), spell), ";", hardLine];
  return layOut(join(hardLine, ['"use strict";', ...imports, ...module.declarations.map(declarationCode), exports]));
}
