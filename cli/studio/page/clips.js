// The control for a sound's list of clips.
import { numberBox } from "./controls.js";
import { button, field, fill, h, suggesting } from "./dom.js";
import { draft } from "./draft.js";
import { player } from "./player.js";
import { definitions } from "./scopes.js";
import { call } from "./server.js";
import { isEqual, isTable } from "./toml_edit.js";

/** @typedef {import("./toml.js").Value} Value */

/**
 * The bank's files that a path or a pattern stands for.
 * @param {string} pattern
 */
function filesOf(pattern) {
  const parts = pattern
    .replace(/\\/g, "/")
    .replace(/^\.\//, "")
    .split("*")
    .map((part) => part.replace(/[^\w\s]/g, "\\$&"));
  const matcher = new RegExp(`^${parts.join("[^/]*")}$`, "i");
  return [...new Set(draft.contents.files.filter((file) => matcher.test(file)))];
}

/** @param {Value} entry @param {(entry: Value | undefined) => void} onChange */
function clipRow(entry, onChange) {
  let keys = isTable(entry) ? entry : { file: entry };
  const pattern = `${keys.file}`;
  let turn = 0;
  const listen = async () => {
    const files = filesOf(pattern);
    const file = files[turn++ % files.length] ?? pattern;
    player.playClip(
      file,
      await call("clip", { file, kind: "" }),
      Number(keys.start ?? 0),
      Number(keys.end ?? Infinity),
    );
  };
  const edits = Object.entries(definitions.clip.properties ?? {})
    .filter(([, spec]) => spec.type === "number")
    .map(([key, spec]) => {
      const box = numberBox(`${key} of ${pattern}`, spec, (value) => {
        const others = Object.entries({ ...keys, [key]: value }).filter(([, kept]) => kept !== undefined);
        keys = /** @type {Record<string, Value>} */ (Object.fromEntries(others));
        onChange(others.length > 1 ? keys : pattern);
      });
      box.show(keys[key]);
      return field(key, box.element);
    });
  const cut = keys.start === undefined ? "" : ` from ${keys.start} s`;
  return h(
    "li",
    {},
    button("▶", listen, { className: "icon", "aria-label": `Play ${pattern}${cut}` }),
    h(
      "details",
      {},
      h("summary", { title: `${pattern}. Click to cut it or change its level.` }, `${pattern.split("/").pop()}${cut}`),
      h("div", { className: "bar" }, ...edits),
    ),
    button("✕", () => onChange(undefined), { className: "icon", "aria-label": `Remove ${pattern}${cut}` }),
  );
}

/** @param {import("./controls.js").OnChange} onChange @returns {import("./controls.js").Control} */
export function clipsControl(onChange) {
  /** @type {Value[]} */
  let entries = [];
  const list = h("ul");
  const adder = h("input", {
    type: "text",
    "aria-label": "Add a clip",
    placeholder: "Add a file of the folder, or a pattern",
  });
  adder.onchange = () => {
    if (adder.value) onChange([...entries, adder.value]);
    adder.value = "";
  };
  /** @param {number} index @param {Value | undefined} entry */
  const change = (index, entry) => {
    const changed = entries.flatMap((old, place) => (place === index ? (entry ?? []) : old));
    // A row that was only edited is up to date already, and drawing it again would close it.
    if (entry !== undefined) entries = changed;
    onChange(changed);
  };
  /** @param {Value | undefined} value */
  const show = (value) => {
    const now = Array.isArray(value) ? value : value === undefined ? [] : [value];
    if (isEqual(now, entries)) return;
    entries = now;
    fill(list, ...entries.map((entry, index) => clipRow(entry, (edited) => change(index, edited))));
  };
  return { element: h("div", { className: "clips" }, list, suggesting(adder, "file")), show };
}
