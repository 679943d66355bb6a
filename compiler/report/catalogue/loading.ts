// What `bendts explain` says about finding and reading files.

import type { Catalogue } from "./entry.js";

const files = { "numbers.bend": "import Base\n\ndef two() -> Nat:\n  2n\n" };
const importing = (lines: string): string => `import Base\n${lines}\n\ndef main() -> Nat:\n  N.two()\n`;
const repaired = importing("import ./numbers.bend as N");

export const loadingErrors: Catalogue = {
  "unreadable-file": {
    summary: "a file is missing, or is not text",
    explanation: `An import's path starts from the folder of the file that holds it, not from the current folder.
Bend sources are UTF-8, with or without a byte-order mark, and their lines end in LF or CRLF.`,
    wrong: importing("import ./number.bend as N"),
    repaired,
    files,
  },
  "import-path": {
    summary: "the path of an import is malformed",
    explanation: `A path has no quotes, is written with \`/\` and ends in \`.bend\`. It may start with \`./\`, with any
number of \`../\`, with \`/\`, or with a package such as \`lists@1.0.0.0/\`. Each name after that starts with a letter
or \`_\`, and goes on with letters, digits, \`_\` and \`-\`.`,
    wrong: importing("import ./numbers as N"),
    repaired,
    files,
  },
  "import-namespace": {
    summary: "the real path of an imported file cannot be a namespace",
    explanation: `An imported file's namespace is its path from the entry file's folder, once symbolic links are
resolved. Each name on that path must be one that an import could spell. The folders above both files may be called
anything.`,
  },
  "import-cycle": {
    summary: "files import each other",
    explanation: `A file is checked after everything that it imports, so no file can import itself, directly or through
others. Move what they share into a file of its own.`,
    wrong: importing("import ./numbers.bend as N\nimport ./main.bend as Main"),
    repaired,
    files,
  },
  "missing-package": {
    summary: "a package is not installed",
    explanation: `A package is looked for among those that ship with bendts, then in the nearest \`bend_packages\`
folder that has it, then under \`$BEND_LIB\`. Checking never downloads anything: \`bendts add\` does.`,
    wrong: importing("import numbers@2.0.0.0/numbers.bend as N"),
    repaired: importing("import numbers@1.0.0.0/numbers.bend as N"),
    files: { "bend_packages/numbers@1.0.0.0/numbers.bend": files["numbers.bend"] },
  },
  "damaged-package": {
    summary: "the record of a package's name holds no hash",
    explanation: `\`$BEND_LIB/names/NAME@VERSION\` holds \`0x\` and 32 hexadecimal digits, which name the folder of the
package. Delete the damaged file, and download the package again with \`bendts add\`.`,
  },
  "package-boundary": {
    summary: "an import crosses the edge of the downloaded packages",
    explanation: `A downloaded package means the same on every machine, so it may import only Base, shipped packages and
other downloaded packages. And whatever is imported from under \`$BEND_LIB\` must lie in a package's \`0x…\` folder.`,
  },
  "laws-not-imported": {
    summary: "a `PROOF.bend` ignores the `LAWS.bend` beside it",
    explanation: `By convention \`LAWS.bend\` states laws and \`PROOF.bend\` fills them. A \`PROOF.bend\` that never
loads the laws would check while proving none of them, so it is rejected.`,
    entry: "PROOF.bend",
    wrong: "import Base\n\ndef same(n: Nat) -> {n == n : Nat}:\n  {==}\n",
    repaired: "import Base\nimport ./LAWS.bend as Laws\n\ndef Laws.same(n):\n  {==}\n",
    files: { "LAWS.bend": "import Base\n\nlaw same:\n  for n: Nat\n  {n == n : Nat}\n" },
  },
  internal: {
    summary: "bendts itself failed",
    explanation: `This is a fault in bendts. The verdict is \`error\`, because nothing is known of the declaration
concerned. Please report it, with the smallest file that shows it.`,
  },
};
