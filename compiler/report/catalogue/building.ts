// What `bendts explain` says about programs that check, but that `build` or `run` has something to say about.

import type { Catalogue } from "./entry.js";

export const buildingErrors: Catalogue = {
  "unrunnable-main": {
    summary: "the file has no `main` that can be run",
    explanation: `\`bendts run\` needs a def called \`main\` in the entry file, without parameters and written in
Bend. If its type is \`IO(A)\` it is run, and otherwise its value is printed. A function, a type, a handle and a
constructor with an erased field have no text. Nor has a value whose type depends on an axiom, such as a comparison of
two floats. \`bendts build\` asks none of this.`,
  },
  "foreign-script": {
    summary: "the script of a foreign def cannot be used",
    explanation: `A foreign def needs an \`import "./name.js"\` line, whose path starts from the folder of its Bend
file. A \`.c\` import is for other back ends. Each \`CID(name)\` in the script must name a def or a constructor.`,
  },
  "unknown-shape": {
    summary: "an export cannot tell the shape of a tensor that it returns",
    explanation: `Compiled code holds tensors without their shapes, and an export computes them from its arguments.
An erased size is known only if some tensor argument has it as a dimension. A tensor whose shape is not known is
returned flat, with the shape \`[length]\`.`,
  },
};
