// dist/types: the declarations of what the package exports.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { runNode } from "./run-node.mjs";

const FOLDER = "dist/types";

export async function writeDeclarations() {
  rmSync(FOLDER, { recursive: true, force: true });
  await runNode("node_modules/typescript/bin/tsc", "--project", "scripts/build/tsconfig.json");

  // tsc also declares all that the exports use inside, which is the whole compiler.
  const written = readdirSync(FOLDER, { recursive: true })
    .filter((path) => path.endsWith(".d.ts"))
    .map((path) => join(FOLDER, path));
  const exported = JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).exports);
  const isExported = (path) =>
    exported.includes(path.replace(/\\/g, "/").replace(/(?<=runtime\/)[^/]+(?=\/index)/, "*"));
  const reached = new Set(written.filter(isExported));
  for (const path of reached) {
    const imports = readFileSync(path, "utf8").matchAll(/"(\.[^"]*)\.js"/g);
    for (const [, target] of imports) reached.add(join(dirname(path), `${target}.d.ts`));
  }
  for (const path of written) if (!reached.has(path)) rmSync(path);
}
