// The plugin for Rollup and Vite.

import type { UnpluginFactory } from "unplugin";
import type { Message } from "../library/bundling.js";
import { BEND_FILE, load } from "./load.js";
import type { PluginOptions } from "./options.js";

function rollupLog({ report, place: { file, line, column } }: Message) {
  return { message: report, loc: { file, line, column } };
}

export const factory: UnpluginFactory<PluginOptions | undefined, false> = (options) => ({
  name: "bendts",
  enforce: "pre",
  load: {
    filter: { id: BEND_FILE },
    async handler(id) {
      const { output, inputs, errors, warnings } = await load(id, options);
      for (const path of inputs) this.addWatchFile(path);
      if (output === undefined) {
        // These bundlers stop at the first error, so they get the whole report as one.
        return this.error(rollupLog({ ...errors[0], report: errors.map(({ report }) => report).join("\n\n") }));
      }
      for (const warning of warnings) this.warn(typeof warning === "string" ? warning : rollupLog(warning));
      return { code: output.code, map: JSON.parse(output.map) };
    },
  },
  // Vite's scan does not see into Bend files, and a runtime that it found only in part would be loaded twice.
  vite: { config: () => ({ optimizeDeps: { exclude: ["bendts"] } }) },
});
