// Writes a module with ts-morph. The whole module goes in as one structure, because each edit would parse it again.

import {
  type CodeBlockWriter,
  IndentationText,
  Project,
  type StatementStructures,
  StructureKind,
  VariableDeclarationKind,
} from "ts-morph";
import { type Code, flatText, hardLine, INDENT, join, type Layout, LINE_WIDTH, layOut, type Mapping } from "./code.js";
import type { Declaration, EmittedModule, FunctionDeclaration, Import, Specifier } from "./module.js";

type Writer = (writer: CodeBlockWriter) => void;
type Statement = StatementStructures | Writer;

function importStructure({ from, specifiers }: Import): Statement {
  const isTypeOnly = specifiers.every(({ isType }) => isType);
  const items = specifiers.map(
    ({ name, local, isType }) =>
      `${isType && !isTypeOnly ? "type " : ""}${name}${name === local ? "" : ` as ${local}`}`,
  );
  const fits = `import type { ${items.join(", ")} } from "${from}";`.length <= LINE_WIDTH;
  const namedImports = fits
    ? items
    : (writer: CodeBlockWriter) => writer.write(`\n${items.map((item) => `${item},\n`).join("")}`);
  return { kind: StructureKind.ImportDeclaration, moduleSpecifier: from, isTypeOnly, namedImports };
}

function exportStructure(specifiers: readonly Specifier[]): Statement {
  const namedExports = specifiers.map(({ name, local, isType }) => ({ name: local, alias: name, isTypeOnly: isType }));
  return { kind: StructureKind.ExportDeclaration, namedExports };
}

/** Parameters share the line of the name if they fit, and otherwise take a line each. */
function parameterStructures({ name, typeParameters, parameters, returnType = "" }: FunctionDeclaration) {
  const texts = parameters.map(({ name, type }) => (type === undefined ? name : `${name}: ${type}`));
  const signature = `export function ${name}<${typeParameters.join(", ")}>(${texts.join(", ")}): ${returnType} {`;
  if (signature.length <= LINE_WIDTH + 2 || texts.length === 0)
    return parameters.map((parameter) => ({ ...parameter }));
  return [{ name: `\n${texts.join(",\n")},\n` }];
}

function structureOf(declaration: Declaration, body: string | undefined): StatementStructures {
  const { name, isExported, comment } = declaration;
  const common = { isExported, docs: comment.length > 0 ? [comment.join("\n")] : [] };
  // What does not fit beside its name starts on the next line, which ts-morph indents.
  const text = (code: Code): string => {
    const beside = layOut(code, LINE_WIDTH - `export type ${name}<A, B> = ;`.length).text;
    return beside.includes("\n") ? `\n${layOut(code, LINE_WIDTH - INDENT.length - 1).text}` : beside;
  };
  switch (declaration.kind) {
    case "type": {
      const typeParameters = [...declaration.typeParameters];
      return { kind: StructureKind.TypeAlias, ...common, name, typeParameters, type: text(declaration.type) };
    }
    case "constant":
      return {
        kind: StructureKind.VariableStatement,
        ...common,
        declarationKind: VariableDeclarationKind.Const,
        declarations: [{ name, initializer: text(declaration.value) }],
      };
    case "function":
      return {
        kind: StructureKind.Function,
        ...common,
        name,
        hasDeclareKeyword: body === undefined,
        isGenerator: declaration.isGenerator && body !== undefined,
        typeParameters: [...declaration.typeParameters],
        parameters: parameterStructures(declaration),
        returnType: declaration.returnType,
        statements: body,
      };
  }
}

export class Assembler {
  private readonly project = new Project({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    manipulationSettings: { indentationText: IndentationText.TwoSpaces },
  });

  /** The module's text. Without `withBodies` it is a declaration file. */
  write({ header, imports, declarations, renamedExports }: EmittedModule, withBodies: boolean): Layout {
    const isSeen = ({ name, isExported }: Declaration): boolean =>
      isExported || renamedExports.some(({ local }) => local === name);
    const shown = withBodies ? declarations : declarations.filter((each) => isSeen(each) || each.kind === "type");
    const bodies = shown.map((each) =>
      withBodies && each.kind === "function" ? layOut(join(hardLine, each.statements), LINE_WIDTH - 2) : undefined,
    );
    // A declaration file needs only the types that its signatures name.
    const signatures = shown.flatMap((each) =>
      each.kind === "function"
        ? [each.returnType, ...each.parameters.map(({ type }) => type)]
        : each.kind === "type"
          ? [flatText(each.type)]
          : [],
    );
    const named = new Set(withBodies ? [] : signatures.join(" ").match(/[\w$]+/g));
    const blankLine: Writer = (writer) => void writer.blankLineIfLastNot();
    const statements: Statement[] = [
      (writer) => void writer.write(header.map((line) => `// ${line}`.trimEnd()).join("\n")).blankLine(),
      ...imports.flatMap(({ from, specifiers: all }) => {
        const specifiers = all.filter(({ local, isType }) => withBodies || (isType && named.has(local)));
        return specifiers.length > 0 ? [importStructure({ from, specifiers })] : [];
      }),
      ...shown.flatMap((each, index) => {
        const structure = structureOf(each, bodies[index]?.text);
        return each.kind === "constant" && shown[index - 1]?.kind === "constant" ? [structure] : [blankLine, structure];
      }),
      ...(renamedExports.length > 0 || !shown.some(isSeen) || (!withBodies && !shown.every(isSeen))
        ? [blankLine, exportStructure(renamedExports)]
        : []),
    ];
    const file = this.project.createSourceFile("module.ts", { statements }, { overwrite: true });
    const tree = file.compilerNode;

    // A body is written line for line, one level in, so where it starts gives the place of everything in it.
    const lineOf = (offset: number): number => tree.getLineAndCharacterOfPosition(offset).line;
    const written = file.getFunctions().map(({ compilerNode }) => compilerNode);
    const mappings: Mapping[] = [];
    let next = 0;
    for (const [index, each] of shown.entries()) {
      const node = each.kind === "function" ? written[next++] : undefined;
      if (each.kind !== "function" || node?.body === undefined) continue;
      mappings.push({ line: lineOf(node.getStart(tree)), column: 0, span: each.span });
      const top = lineOf(node.body.getStart(tree)) + 1;
      for (const { line, column, span } of bodies[index]?.mappings ?? []) {
        mappings.push({ line: top + line, column: column + INDENT.length, span });
      }
    }
    const text = `${tree.text.replaceAll("= \n", "=\n").trimEnd()}\n`;
    this.project.removeSourceFile(file);
    return { text, mappings };
  }
}
