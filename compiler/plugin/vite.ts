// `bendts/vite`

import { createVitePlugin } from "unplugin";
import type { Plugin } from "vite";
import type { PluginOptions } from "./options.js";
import { factory } from "./plugin.js";

export type { PluginOptions };

export default function bend(options?: PluginOptions): Plugin {
  return createVitePlugin(factory)(options) as Plugin;
}
