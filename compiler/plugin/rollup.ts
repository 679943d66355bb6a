// `bendts/rollup`

import type { Plugin } from "rollup";
import { createRollupPlugin } from "unplugin";
import type { PluginOptions } from "./options.js";
import { factory } from "./plugin.js";

export type { PluginOptions };

export default function bend(options?: PluginOptions): Plugin {
  return createRollupPlugin(factory)(options) as Plugin;
}
