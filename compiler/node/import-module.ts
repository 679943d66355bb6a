// Imports an ES module at run time. The command's bundle runs from V8's code cache, where a bare `import()` cannot
// work, so the build keeps this one file outside it.

export function importModule<Exports = Record<string, unknown>>(url: string): Promise<Exports> {
  return import(/* @vite-ignore */ url);
}
