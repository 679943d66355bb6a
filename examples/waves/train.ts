// Fits the curve, and saves the weights for the page.

import { nameParams, saveSafetensors } from "bendts/runtime";
import { inputs, NAMES, POINTS, wanted } from "./curve.js";
import { start, step } from "./out/model.js";

let state = start(1);
for (let count = 0; count < 1000; count++) state = step(POINTS, inputs, wanted, state);

saveSafetensors("out/waves.safetensors", nameParams(state.params, NAMES));
console.log("saved out/waves.safetensors");
