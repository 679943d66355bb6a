// `bendts/esbuild`. It does without unplugin, which drops the source line that esbuild draws under each message.

import type { Location, PartialMessage, Plugin } from "esbuild";
import type { Message, Place } from "../library/bundling.js";
import { BEND_FILE, load } from "./load.js";
import type { PluginOptions } from "./options.js";

export type { PluginOptions };

export default function bend(options?: PluginOptions): Plugin {
  return {
    name: "bendts",
    setup(build) {
      build.onLoad({ filter: BEND_FILE }, async ({ path, suffix }) => {
        if (suffix !== "") return undefined;
        const { output, inputs, errors, warnings } = await load(path, options);
        return {
          contents: output ? `${output.code}\n${inlineMap(output.map)}` : "",
          loader: "js",
          watchFiles: [...inputs],
          errors: errors.map(esbuildMessage),
          warnings: warnings.map(esbuildMessage),
        };
      });
    },
  };
}

function inlineMap(map: string): string {
  return `//# sourceMappingURL=data:application/json;charset=utf-8;base64,${Buffer.from(map).toString("base64")}`;
}

function esbuildMessage(message: Message | string): PartialMessage {
  if (typeof message === "string") return { text: message };
  const notes = message.notes.map(({ text, place }) => ({ text, location: place && locationOf(place) }));
  return { text: message.headline, location: locationOf(message.place), notes };
}

/** esbuild counts columns and lengths in bytes. */
function locationOf({ file, line, column, lineText, marked }: Place): Partial<Location> {
  const before = lineText.slice(0, column);
  return { file, line, lineText, column: Buffer.byteLength(before), length: Buffer.byteLength(marked) };
}
