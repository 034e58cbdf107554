// Makes a form for any table of the bank from the schema, so a new key gets its control with no change here.
import { clipsControl } from "./clips.js";
import { allows, controlFor } from "./controls.js";
import { curveControl } from "./curve.js";
import { attempt, button, byId, fill, h, suggesting } from "./dom.js";
import { draft } from "./draft.js";
import { defaultOf, definitions, innerScope, isTakenWhole, namesIn, resolve, tableOf, valueOf } from "./scopes.js";
import { dotted, isEqual, literal } from "./toml_edit.js";

/** @typedef {import("./scopes.js").Scope} Scope */
/** @typedef {import("./scopes.js").Spec} Spec */
/** @typedef {import("./toml.js").Value} Value */
/**
 * A piece of a form. `refresh` shows the present values, and keeps the focus.
 * @typedef {{element: HTMLElement, refresh: () => void}} Part
 */

const RUNNING_SPEED = 4; // m/s. A new `strength` variant starts from it.

/**
 * The schema's help is Markdown, and ends with the unit.
 * @param {Spec} spec
 */
const helpOf = (spec) =>
  (spec.description ?? "")
    .replace(` (${spec["x-unit"]})`, "")
    .replace(/ See \[.*/, "")
    .replace(/`/g, "");

/** @param {Spec} spec @param {string} kind */
function defaultInWords(spec, kind) {
  const value = defaultOf(spec, kind);
  const meaning = spec["x-default-means"]?.replace(/`/g, "");
  const number = value === undefined ? "" : `${literal(value)} ${spec["x-unit"] ?? ""}`.trim();
  return number && meaning ? `${number} (${meaning})` : number || meaning || "none";
}

/**
 * The findings at a path, or under it.
 * @param {string[]} path
 */
export const findingsAt = (path) =>
  draft.findings.filter((finding) =>
    path.every((key, index) => key.toLowerCase() === finding.path[index]?.toLowerCase()),
  );

/**
 * The key that holds the speeds at the two ends of a pair, if it has one.
 * @param {Scope} scope @param {string} key @param {Spec} spec
 */
function speedKeyOf(scope, key, spec) {
  if (!allows(spec, "array") || !allows(spec, "number")) return undefined;
  return [`${key.split("_")[0]}_speed`, "speed"].find(
    (name) => name !== key && scope.spec.properties?.[name]?.maxItems === 2,
  );
}

/** @param {Scope} scope @param {string} key @param {Value | undefined} value */
function setKey(scope, key, value) {
  const path = [...scope.path, key];
  const inherited = isTakenWhole(scope.path) && !draft.root.at(scope.path) ? scope.sources()[0] : undefined;
  if (inherited) draft.set(scope.path, inherited.value, dotted(path));
  draft.set(path, value, dotted(path));
}

/** @param {Scope} scope @param {string} key @param {Spec} spec @returns {Part} */
export function keyRow(scope, key, spec) {
  const path = [...scope.path, key];
  /** @param {Value | undefined} value */
  const onChange = (value) => attempt(() => setKey(scope, key, value));
  const speedKey = speedKeyOf(scope, key, spec);
  const control =
    spec.items && tableOf(spec.items) === definitions.clip
      ? clipsControl(onChange)
      : speedKey
        ? curveControl(key, spec, () => [valueOf(scope, speedKey)].flat(), onChange)
        : controlFor(key, spec, defaultOf(spec, scope.kind), onChange);
  const origin = h("small");
  const reset = button("↺", () => draft.set(path, undefined), {
    className: "icon",
    "aria-label": `Reset ${key}`,
    title: "Use the inherited value",
  });
  const problems = h("div", { className: "problem" });
  const help = `${helpOf(spec)} Default: ${defaultInWords(spec, scope.kind)}.`;
  const name = h(
    "div",
    { className: "name" },
    h("span", {}, key, spec["x-unit"] && h("em", {}, ` ${spec["x-unit"]}`)),
    origin,
  );
  const element = h(
    "div",
    { className: "key", role: "group", "aria-label": key, "aria-description": help, "data-key": dotted(path) },
    name,
    control.element,
    reset,
    problems,
  );
  const explain = () => fill(byId("help"), h("b", {}, key), ` ${help}`);
  element.addEventListener("focusin", explain);
  element.addEventListener("pointerenter", explain);

  /** @type {Value | undefined | null} */
  let shown = null;
  const refresh = () => {
    const now = resolve(scope, key, spec);
    // Synthesis is on by itself in a sound that has nothing else to play.
    const value =
      now.value ??
      (allows(spec, "boolean") && spec.anyOf ? !valueOf(scope, "clips") && !valueOf(scope, "event") : undefined);
    // Showing the same value again would wipe out what is being typed.
    if (shown === null || !isEqual(shown, value) || speedKey) control.show(value);
    shown = value;
    origin.textContent = origin.title =
      now.value === undefined ? (spec["x-default-means"]?.replace(/`/g, "") ?? "not set") : now.origin;
    element.classList.toggle("own", now.isOwn);
    reset.disabled = !now.isOwn;
    problems.textContent = findingsAt(path)
      .map((finding) => finding.text)
      .join("\n");
  };
  return { element, refresh };
}

/**
 * A table under a key. Its form is made only once it is opened.
 * @param {Scope} scope @param {string} help @param {Scope} outer @returns {Part}
 */
function fold(scope, help, outer) {
  const key = scope.path[scope.path.length - 1];
  const count = h("small");
  const remove = button("Remove", () => draft.set(scope.path, undefined), {
    className: "quiet",
    "aria-label": `Remove ${dotted(scope.path)}`,
  });
  const element = h(
    "details",
    { className: "fold", "data-key": dotted(scope.path) },
    h("summary", {}, h("span", {}, key), count),
  );
  /** @type {Part | undefined} */
  let inner;
  const refresh = () => {
    const own = draft.root.at(scope.path);
    count.textContent = own?.children.map((child) => child.key).join(", ") ?? "";
    element.classList.toggle("own", Boolean(own));
    remove.hidden = !own;
    if (!element.open) return;
    if (!inner)
      element.append(
        h("div", { className: "about" }, h("p", {}, help), remove),
        (inner = form(scope, { outer })).element,
      );
    inner.refresh();
  };
  element.ontoggle = refresh;
  return { element, refresh };
}

/** @param {Scope} scope @param {string} key @param {Spec} spec @param {Scope} outer @returns {Part[]} */
function partsFor(scope, key, spec, outer) {
  const table = tableOf(spec);
  const row = !table || allows(spec, "boolean") || allows(spec, "string") ? [keyRow(scope, key, spec)] : [];
  return table ? [...row, fold(innerScope(scope, key, table, outer), helpOf(spec), outer)] : row;
}

/**
 * A table whose keys are the designer's own names.
 * @param {Scope} scope @param {Spec} spec @param {Scope} outer @returns {Part}
 */
function namedForm(scope, spec, outer) {
  const title = scope.path[scope.path.length - 1];
  /** @type {Map<string, Part[]>} */
  const parts = new Map();
  const list = h("div");
  const name = h("input", { type: "text", "aria-label": `New name in ${title}`, placeholder: "New name" });
  const add = () => {
    const path = [...scope.path, name.value.trim()];
    if (!name.value.trim() || draft.root.at(path)) return;
    const table = title === "strength" ? { from_speed: RUNNING_SPEED } : /** @type {Value} */ ({});
    setKey(scope, name.value.trim(), tableOf(spec) ? table : allows(spec, "array") ? [] : 0);
    parts.get(name.value.trim())?.[0].element.setAttribute("open", "");
    name.value = "";
  };
  name.onkeydown = (event) => (event.key === "Enter" ? attempt(add) : undefined);
  const refresh = () => {
    const names = namesIn(scope);
    for (const [key, old] of parts) {
      if (!names.includes(key) && parts.delete(key)) old.forEach((part) => part.element.remove());
    }
    for (const key of names.filter((wanted) => !parts.has(wanted))) {
      const made = partsFor(scope, key, spec, outer);
      parts.set(key, made);
      list.append(...made.map((part) => part.element));
    }
    for (const part of [...parts.values()].flat()) part.refresh();
  };
  const adder = h(
    "div",
    { className: "bar" },
    suggesting(name, suggestionsFor(scope)),
    button("Add", add, { "aria-label": `Add to ${title}` }),
  );
  return { element: h("div", {}, list, adder), refresh };
}

/**
 * The list of names that suits a table. A snapshot's keys are buses.
 * @param {Scope} scope
 */
function suggestionsFor({ path }) {
  return path[0] === "snapshots" && path.length === 2 ? "bus" : path[path.length - 1];
}

/**
 * `first` are keys to put at the top, and `leftOut` keys that are edited elsewhere.
 * @param {Scope} scope @param {{outer?: Scope, first?: string[], leftOut?: string[]}} options @returns {Part}
 */
export function form(scope, { outer = scope, first = [], leftOut = [] } = {}) {
  const { properties, additionalProperties } = scope.spec;
  if (!properties) return namedForm(scope, additionalProperties || {}, outer);
  const keys = [...new Set([...first, ...Object.keys(properties)])].filter(
    (key) => key in properties && !leftOut.includes(key),
  );
  const parts = keys.flatMap((key) => partsFor(scope, key, properties[key], scope));
  return {
    element: h("div", { className: "form" }, ...parts.map((part) => part.element)),
    refresh: () => parts.forEach((part) => part.refresh()),
  };
}
