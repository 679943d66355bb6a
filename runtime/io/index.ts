// `bendts/runtime/io`: what emitted code with effects calls. The twin of Base's `TCP.try_send` is `tcpTrySend`.

export { type IO, ioBind, ioDie, ioExit, ioPure, type Op } from "./actions.js";
export * from "./channels.js";
export * from "./devices.js";
export * from "./files.js";
export * from "./foreign.js";
export { type RunOptions, runIO, runMain } from "./run.js";
export { ExitError } from "./scheduler.js";
export { type Socket, socketClose } from "./sockets.js";
export * from "./system.js";
export * from "./tcp.js";
export * from "./udp.js";
