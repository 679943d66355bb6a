// Preloaded into the language server. On SIGUSR2, its worker collects garbage and prints the size of its heap.

const { writeSync } = require("node:fs");
const { BroadcastChannel, isMainThread } = require("node:worker_threads");

const channel = new BroadcastChannel("heap");
if (isMainThread) process.on("SIGUSR2", () => channel.postMessage("report"));
channel.onmessage = () => {
  globalThis.gc();
  writeSync(2, `${process.memoryUsage().heapUsed}\n`);
};
channel.unref();
