// Which keys a table may have, and where each of its values comes from. The keys are read from the bank's schema.
// The order of inheritance repeats the loader's (docs/bank.md), but only to label controls: what is heard always comes
// from the loader itself.
import { draft } from "./draft.js";
import { isSameName } from "./toml.js";
import { dotted } from "./toml_edit.js";

/** @typedef {import("./toml.js").Node} Node */
/** @typedef {import("./toml.js").Path} Path */
/** @typedef {import("./toml.js").Value} Value */
/**
 * One key, or one table of keys, in docs/bank.schema.json.
 * @typedef {{description?: string, default?: Value, type?: string | string[], minimum?: number, maximum?: number,
 *   minItems?: number, maxItems?: number, items?: Spec, enum?: string[], anyOf?: Spec[], $ref?: string,
 *   properties?: Record<string, Spec>, additionalProperties?: Spec | false, "x-unit"?: string,
 *   "x-default-means"?: string, "x-kind-defaults"?: Record<string, Value>}} Spec
 */
/**
 * A table that is edited. `sources` gives the tables that its values may come from, the nearest first.
 * @typedef {{path: Path, spec: Spec, kind: string, sources: () => Node[]}} Scope
 */

const MOST_BASES = 32;
const NEVER_FROM_A_BASE = ["notes", "base", "materials", "terrain_layers", "voxels"];
const SOURCE_KEYS = ["clips", "event", "synth"];
const KINDS_OF_FEET = ["step", "jump", "land", "scuff", "wade", "climb"];

/** @type {Record<string, Spec>} */
export const definitions = {};

/**
 * The table that a key holds, if it may hold one.
 * @param {Spec} spec @returns {Spec | undefined}
 */
export function tableOf(spec) {
  const name = (spec.$ref ?? spec.anyOf?.[0].$ref)?.split("/").pop();
  return name ? definitions[name] : spec.type === "object" ? spec : undefined;
}

/** @param {Node[]} tables @param {Path} path */
const inside = (tables, ...path) => tables.flatMap((table) => table.at(path) ?? []).filter((node) => node.isTable);

/** @param {Node[]} tables @param {string} key */
const nearest = (tables, key) => tables.find((table) => table.get(key))?.get(key);

const roots = () => (draft.root.get("built_in")?.value === true ? [draft.root, draft.builtIn] : [draft.root]);

/**
 * A table and then its bases'.
 * @param {string} group @param {string} name @returns {Node[]}
 */
function withBases(group, name, depth = 0) {
  let own = inside(roots(), group, name);
  // A bank's walker type hides the built-in one of its name, unless it names that as its base.
  if (group === "walkers" && name !== "default" && !isSameName(`${own[0]?.get("base")?.value}`, name))
    own = own.slice(0, 1);
  const base = nearest(own, "base");
  if (!base || depth > MOST_BASES || isSameName(`${base.value}`, name)) return own;
  const split = own.indexOf(/** @type {Node} */ (base.parent)) + 1;
  return [...own.slice(0, split), ...withBases(group, `${base.value}`, depth + 1), ...own.slice(split)];
}

/** @param {Node | undefined} name @param {string} kind @returns {Node[]} */
function materialTables(name, kind, depth = 0) {
  if (!name || depth > MOST_BASES) return [];
  const tables = inside([draft.root, draft.builtIn], "synth", `${name.value}`);
  const parts = KINDS_OF_FEET.includes(kind) ? [kind, "feet"] : [kind];
  const own = tables.flatMap((table) => [...parts.flatMap((part) => inside([table], part)), table]);
  return [...own, ...materialTables(nearest(tables, "material"), kind, depth + 1)];
}

/**
 * A sound inherits as far as the first table that says what it plays.
 * @param {string} surface @param {string} kind
 */
export function soundTables(surface, kind) {
  const tables = [];
  for (const holder of withBases("surfaces", surface)) {
    const own = inside([holder], kind);
    tables.push(...own);
    if (holder.get("synth") || SOURCE_KEYS.some((key) => nearest(own, key))) break;
  }
  return tables;
}

/**
 * The name of the material that a surface is synthesised from.
 * @param {string} surface
 */
export const materialOf = (surface) => nearest(withBases("surfaces", surface), "synth");

export const materialNames = () => [...new Set(inside([draft.root, draft.builtIn], "synth").flatMap(keysOf))];

/** @param {Node} table */
const keysOf = (table) => table.children.map((child) => child.key);

/** @returns {Scope} */
export const bankScope = () => ({ path: [], spec: definitions.bank, kind: "", sources: roots });

/** @param {string} surface @returns {Scope} */
export function surfaceScope(surface) {
  const sources = () => [...withBases("surfaces", surface), ...materialTables(materialOf(surface), "")];
  return { path: ["surfaces", surface], spec: definitions.surface, kind: "", sources };
}

/** @param {import("./draft.js").Cell} cell @returns {Scope} */
export function soundScope({ surface, kind, clips }) {
  const sources = () => {
    const own = soundTables(surface, kind);
    const takesSteps = clips > 0 && KINDS_OF_FEET.includes(kind) && !nearest(own, "clips");
    const defaults = roots().flatMap((root) => [...inside([root], "kinds", kind), ...inside([root], "defaults")]);
    return [...own, ...(takesSteps ? soundTables(surface, "step") : []), ...defaults];
  };
  return { path: ["surfaces", surface, kind], spec: definitions.sound, kind, sources };
}

/**
 * The scope of a table under a key. `outer` is the nearest scope around it that has keys of its own.
 * @param {Scope} scope @param {string} key @param {Spec} spec @param {Scope} outer @returns {Scope}
 */
export function innerScope(scope, key, spec, outer = scope) {
  const path = [...scope.path, key];
  const kind = path.length === 2 && path[0] === "kinds" ? key : scope.kind;
  const sources = () => {
    const own = inside(scope.sources(), key);
    if (isTakenWhole(path)) return own.slice(0, 1);
    if (path.length === 2 && path[0] === "walkers")
      return [...withBases("walkers", key), ...inside(roots(), "walkers", "default")];
    if (path.length === 2 && path[0] === "kinds") return [...own, ...inside(roots(), "defaults")];
    if (path[0] === "synth" && path.length <= 2) return inside([draft.root, draft.builtIn], ...path);
    if (spec === definitions.sound || path[0] === "synth") return [...own, ...outer.sources()];
    if (spec !== definitions.synth || path[0] !== "surfaces") return own;
    const material = nearest(own, "material") ?? materialOf(path[1]);
    return [...own, ...withBases("surfaces", path[1]), ...materialTables(material, kind)];
  };
  return { path, spec, kind, sources };
}

/**
 * The names that a table of the designer's own names has, with those that it inherits.
 * @param {Scope} scope
 */
export function namesIn(scope) {
  const always = dotted(scope.path) === "walkers" ? ["default"] : [];
  return [...new Set([...always, ...scope.sources().flatMap(keysOf)])];
}

/**
 * A walker's `gear` replaces the inherited table as a whole, where other tables are inherited key by key.
 * @param {Path} path
 */
export const isTakenWhole = (path) => path.length === 3 && path[0] === "walkers" && path[2] === "gear";

/** @param {Spec} spec @param {string} kind */
export function defaultOf(spec, kind) {
  const byKind = new Map(Object.entries(spec["x-kind-defaults"] ?? {}));
  return byKind.get(kind) ?? byKind.get("*") ?? spec.default;
}

/**
 * The value that applies, and in words where it is written.
 * @param {Scope} scope @param {string} key @param {Spec} spec
 */
export function resolve(scope, key, spec) {
  const own = draft.root.at([...scope.path, key]);
  if (own) return { value: own.value, isOwn: true, origin: "set here" };
  const mayInherit = (/** @type {Node} */ table) =>
    scope.spec !== definitions.surface || !NEVER_FROM_A_BASE.includes(key) || isSameName(table.key, scope.path[1]);
  const node = nearest(scope.sources().filter(mayInherit), key);
  if (!node) return { value: defaultOf(spec, scope.kind), isOwn: false, origin: "default" };
  const table = node.path.slice(node.path[0] === "surfaces" ? 1 : 0, -1);
  const isBuiltIn = draft.builtIn.at(node.path) === node;
  const isSameTable = dotted(node.path) === dotted([...scope.path, key]);
  return {
    value: node.value,
    isOwn: false,
    origin: isBuiltIn ? `built-in ${isSameTable ? "bank" : dotted(table)}` : `from ${dotted(table)}`,
  };
}

/** @param {Scope} scope @param {string} key */
export const valueOf = (scope, key) => resolve(scope, key, scope.spec.properties?.[key] ?? {}).value;
