// `import { f } from "./model.bend"`, whatever the bundler: builds the module and writes its declarations.

import { existsSync, readFileSync } from "node:fs";
import { GENERATED } from "../emit/comments.js";
import type { BundleResult, Message } from "../library/bundling.js";
import { onEitherStack } from "../library/either-stack.js";
import { writeWhole } from "../node/write-file.js";
import type { PluginOptions } from "./options.js";

export const BEND_FILE = /\.bend$/;

export type Loaded = Pick<BundleResult, "output" | "inputs"> &
  Readonly<{
    /** Why there is no output. */
    errors: readonly Message[];
    warnings: readonly (Message | string)[];
  }>;

export async function load(path: string, options: PluginOptions = {}): Promise<Loaded> {
  const { declarations = "bend.d.ts", kernels = true } = options;
  const { output, messages, inputs } = (await onEitherStack({ name: "bundle", entry: path, kernels })) as BundleResult;
  if (output === undefined) {
    // An open law or a `?TODO` is only a warning, but stops a build all the same.
    const errors = messages.filter(({ severity }) => severity === "error");
    return { inputs, errors: errors.length > 0 ? errors : messages, warnings: [] };
  }
  const warnings: (Message | string)[] = [...messages];
  if (declarations && !/[\\/](node_modules|bend_packages)[\\/]/.test(path)) {
    const beside = path.replace(BEND_FILE, `.${declarations}`);
    const before = existsSync(beside) ? readFileSync(beside, "utf8").replaceAll("\r\n", "\n") : undefined;
    const isHandWritten = before !== undefined && !before.includes(GENERATED);
    if (isHandWritten) warnings.push(`${beside} was not written by bendts, so it is kept`);
    else if (before !== output.declarations) writeWhole(beside, output.declarations);
  }
  return { output, inputs, errors: [], warnings };
}
