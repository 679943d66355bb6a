// `import { f } from "./model.bend"`, for every bundler that unplugin serves.

import { existsSync, readFileSync } from "node:fs";
import type { UnpluginContext, UnpluginFactory } from "unplugin";
import { GENERATED } from "../emit/comments.js";
import type { BundleResult, Message } from "../library/bundling.js";
import { onEitherStack } from "../library/either-stack.js";
import { writeWhole } from "../node/write-file.js";
import type { PluginOptions } from "./options.js";

const BEND_FILE = /\.bend$/;

function bundlerMessage({ text, file, line, column }: Message) {
  return { message: text, loc: { file, line, column } };
}

/** Declarations that someone wrote by hand stay, and a file that is already right is not touched. */
function writeDeclarations(path: string, text: string, context: UnpluginContext): void {
  const before = existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : undefined;
  if (before !== undefined && !before.includes(GENERATED))
    context.warn(`${path} was not written by bendts, so it is kept`);
  else if (before !== text) writeWhole(path, text);
}

export const factory: UnpluginFactory<PluginOptions | undefined, false> = (options = {}, { framework }) => ({
  name: "bendts",
  enforce: "pre",
  load: {
    filter: { id: BEND_FILE },
    async handler(id) {
      const { declarations = "bend.d.ts", kernels = true } = options;
      const { output, messages, inputs } = (await onEitherStack({
        name: "bundle",
        entry: id,
        kernels,
      })) as BundleResult;
      for (const path of inputs) this.addWatchFile(path);
      if (output === undefined) {
        // An open law or a `?TODO` is only a warning, but stops a build all the same.
        const errors = messages.filter(({ severity }) => severity === "error");
        const causes = errors.length > 0 ? errors : messages;
        // All but esbuild stop at the first error, so they get the whole report as one.
        const whole = { ...causes[0], text: causes.map(({ text }) => text).join("\n\n") };
        for (const cause of framework === "esbuild" ? causes : [whole]) this.error(bundlerMessage(cause));
        return "export {};";
      }
      for (const message of messages) this.warn(bundlerMessage(message));
      if (declarations && !/[\\/](node_modules|bend_packages)[\\/]/.test(id)) {
        writeDeclarations(id.replace(BEND_FILE, `.${declarations}`), output.declarations, this);
      }
      return { code: output.code, map: JSON.parse(output.map) };
    },
  },
  esbuild: { onLoadFilter: BEND_FILE, loader: "js" },
  // Vite's scan does not see into Bend files, and a runtime that it found only in part would be loaded twice.
  vite: { config: () => ({ optimizeDeps: { exclude: ["bendts"] } }) },
});
