// Does one of the library's jobs on a large stack.

import { parentPort, workerData } from "node:worker_threads";
import { perform } from "./perform.js";

parentPort?.postMessage(await perform(workerData, "report"));
