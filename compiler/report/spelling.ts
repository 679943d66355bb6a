// How one file writes the globals of its program: bare, through one of its aliases, or by their file's label.

import { type Name, root } from "../core/names.js";
import type { Module, Program } from "../program/program.js";

export function spelling(program: Program, module: Module): (name: Name) => string {
  return (name) => {
    const { namespace, text } = name;
    if (namespace === root || namespace === module.namespace) return text;
    for (const [alias, aliased] of module.aliases) if (aliased === namespace) return `${alias}.${text}`;
    return `${program.moduleOf(namespace)?.label ?? namespace.path}.${text}`;
  };
}

/** Whether `module` can write `name` at all. */
export function isVisible({ namespace }: Name, module: Module): boolean {
  return namespace === root || namespace === module.namespace || [...module.aliases.values()].includes(namespace);
}
