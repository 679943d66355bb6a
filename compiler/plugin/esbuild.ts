// `bendts/esbuild`

import type { Plugin } from "esbuild";
import { createEsbuildPlugin } from "unplugin";
import type { PluginOptions } from "./options.js";
import { factory } from "./plugin.js";

export type { PluginOptions };

export default function bend(options?: PluginOptions): Plugin {
  return createEsbuildPlugin(factory)(options);
}
