// Loads the saved weights, and draws what the network has learnt over the curve itself.

import { decodeSafetensors, restoreParams, type Tensor } from "bendts/runtime";
import { inputs, NAMES, POINTS, wanted } from "./curve.js";
import { predict, start } from "./out/model.js";

function draw(id: string, heights: Tensor): void {
  const points = Array.from(heights.data(), (height, at) => `${at},${-30 * height}`);
  document.getElementById(id)?.setAttribute("points", points.join(" "));
}

const response = await fetch(new URL("./out/waves.safetensors", import.meta.url));
const params = restoreParams(start(0).params, NAMES, decodeSafetensors(await response.arrayBuffer()));

draw("wanted", wanted);
draw("learnt", predict(POINTS, inputs, params));
