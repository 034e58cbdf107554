// A control for each shape of value in the bank's schema. None of them knows any key by name.
import { h, suggesting } from "./dom.js";
import { parseValue } from "./toml.js";
import { literal } from "./toml_edit.js";

/** @typedef {import("./scopes.js").Spec} Spec */
/** @typedef {import("./toml.js").Value} Value */
/** @typedef {{element: HTMLElement, show: (value: Value | undefined) => void}} Control */
/** @typedef {(value: Value | undefined) => void} OnChange An undefined value goes back to the inherited one. */

const SLIDER_STEPS = 1000;
const KEY_STEP = 10; // of those steps for one press of an arrow key
// A slider covers the values that are of use, and the number beside it reaches the rest.
const USEFUL_RANGES = new Map([
  ["dB", [-48, 24]],
  ["cents", [-1200, 1200]],
]);
const WIDEST_LINEAR_RANGE = 100;
const TYPICAL_SHARE = 0.3; // of a slider's length

/** @param {Spec} spec @param {string} type */
export const allows = (spec, type) =>
  [spec.type, ...(spec.anyOf ?? []).map((choice) => choice.type)].flat().includes(type);

/**
 * Maps a share of a slider's length to a value and back. `typical` is a value that the key usually has.
 * @param {Spec} spec @param {string} unit @param {number} typical
 */
export function scaleFor({ minimum = 0, maximum = 1, type }, unit, typical) {
  const useful = USEFUL_RANGES.get(unit) ?? (minimum < 0 && maximum <= 24 ? USEFUL_RANGES.get("dB") : undefined);
  const low = Math.max(minimum, useful?.[0] ?? minimum);
  const isWide = !useful && unit !== "Hz" && maximum > WIDEST_LINEAR_RANGE && low === 0;
  const high = Math.min(
    maximum,
    useful?.[1] ?? (isWide ? Math.max(10 * typical, type === "integer" ? 32 : 10) : maximum),
  );
  const isLogarithmic = low > 0 && high / low >= WIDEST_LINEAR_RANGE;
  // A value that is usually tiny beside its range gets a scale that leaves room on both sides of it.
  const isTiny = typical > 0 && typical < high / 10;
  const power =
    low !== 0 || type === "integer"
      ? 1
      : isTiny
        ? Math.log(typical / high) / Math.log(TYPICAL_SHARE)
        : high > 1
          ? 2
          : 1;
  /** @param {number} value */
  const rounded = (value) =>
    type === "integer" ? Math.round(value) : useful ? Math.round(value * 10) / 10 : Number(value.toPrecision(3));
  return {
    valueAt: (/** @type {number} */ share) =>
      rounded(isLogarithmic ? low * (high / low) ** share : low + (high - low) * share ** power),
    shareOf: (/** @type {number} */ value) =>
      Math.min(
        isLogarithmic
          ? Math.log(Math.max(value, low) / low) / Math.log(high / low)
          : (Math.max(value - low, 0) / (high - low)) ** (1 / power),
        1,
      ),
  };
}

/** @param {string} label @param {Spec} spec @param {OnChange} onChange @returns {Control} */
export function numberBox(label, spec, onChange) {
  const step = spec.type === "integer" ? "1" : "any";
  const box = h("input", {
    type: "number",
    step,
    min: `${spec.minimum ?? ""}`,
    max: `${spec.maximum ?? ""}`,
    "aria-label": label,
    placeholder: "–",
  });
  box.onchange = () => onChange(box.value === "" ? undefined : box.valueAsNumber);
  return { element: box, show: (value) => (box.value = typeof value === "number" ? `${value}` : "") };
}

/**
 * @param {string} label
 * @param {Spec} spec
 * @param {ReturnType<typeof scaleFor>} scale
 * @param {OnChange} onChange
 * @returns {Control}
 */
function slider(label, spec, scale, onChange) {
  const input = h("input", { type: "range", min: "0", max: `${SLIDER_STEPS}`, "aria-label": `${label} slider` });
  const valueNow = () => scale.valueAt(input.valueAsNumber / SLIDER_STEPS);
  input.oninput = () => onChange(valueNow());
  input.onkeydown = (event) => {
    const direction = Number(/^Arrow(Right|Up)$/.test(event.key)) - Number(/^Arrow(Left|Down)$/.test(event.key));
    if (direction === 0) return;
    event.preventDefault();
    // Whole numbers may need several steps to change.
    const before = valueNow();
    for (let steps = 0; steps < SLIDER_STEPS && valueNow() === before; steps += KEY_STEP)
      input.valueAsNumber += direction * KEY_STEP;
    onChange(valueNow());
  };
  /** @param {Value | undefined} value */
  const show = (value) => {
    const number = typeof value === "number" ? value : (spec.minimum ?? 0);
    if (valueNow() !== number) input.valueAsNumber = SLIDER_STEPS * scale.shareOf(number);
    input.setAttribute("aria-valuetext", `${value ?? "not set"}`);
  };
  return { element: input, show };
}

/** @param {string} className @param {Control[]} controls @returns {Control} */
export function together(className, controls) {
  return {
    element: h("div", { className }, ...controls.map((control) => control.element)),
    show: (value) => controls.forEach((control) => control.show(value)),
  };
}

/**
 * @param {string} label
 * @param {Spec} spec
 * @param {string} unit
 * @param {Value | undefined} usual
 * @param {OnChange} onChange
 */
export function numberControl(label, spec, unit, usual, onChange) {
  const scale = scaleFor(spec, unit, Math.max(...[usual ?? 0].flat().map(Number)));
  return together("number", [slider(label, spec, scale, onChange), numberBox(label, spec, onChange)]);
}

/**
 * A control for each number of a list of fixed length. One number stands for the same at every place.
 * @param {number} length @param {OnChange} onChange @param {(index: number, onChange: OnChange) => Control} makeItem
 * @returns {Control}
 */
export function listControl(length, onChange, makeItem) {
  /** @type {Value[] | undefined} */
  let values;
  const items = Array.from({ length }, (_, index) =>
    makeItem(index, (value) => {
      if (value === undefined) return onChange(undefined);
      onChange((values ?? Array(length).fill(value)).map((old, place) => (place === index ? value : old)));
    }),
  );
  /** @param {Value | undefined} value */
  const show = (value) => {
    values = Array.isArray(value) || value === undefined ? value : Array(length).fill(value);
    items.forEach((item, index) => item.show(values?.[index]));
  };
  return { element: h("div", { className: "list" }, ...items.map((item) => item.element)), show };
}

/** @param {string} label @param {OnChange} onChange @returns {Control} */
export function flagControl(label, onChange) {
  const box = h("input", { type: "checkbox", "aria-label": label });
  box.onchange = () => onChange(box.checked);
  // A flag whose default is a rule, and not a value, is shown as neither on nor off.
  return {
    element: box,
    show: (value) => Object.assign(box, { checked: Boolean(value), indeterminate: value === undefined }),
  };
}

/** @param {string} label @param {string[]} words @param {OnChange} onChange @returns {Control} */
function wordControl(label, words, onChange) {
  const select = h("select", { "aria-label": label }, ...words.map((word) => h("option", {}, word)));
  select.onchange = () => onChange(select.value);
  return { element: select, show: (value) => (select.value = `${value}`.toLowerCase()) };
}

/** @param {string} label @param {OnChange} onChange @returns {Control} */
function textControl(label, onChange) {
  const input = h("input", { type: "text", "aria-label": label, spellcheck: false });
  input.onchange = () => onChange(input.value || undefined);
  return { element: suggesting(input, label), show: (value) => (input.value = `${value ?? ""}`) };
}

/** @param {string} label @param {OnChange} onChange @returns {Control} */
function linesControl(label, onChange) {
  const area = h("textarea", { "aria-label": label, spellcheck: false, placeholder: "one on each line" });
  area.onchange = () => {
    const lines = area.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    onChange(lines.length > 0 ? lines : undefined);
  };
  /** @param {Value | undefined} value */
  const show = (value) => {
    const lines = [value ?? []].flat();
    Object.assign(area, { value: lines.join("\n"), rows: Math.min(lines.length + 1, 8) });
  };
  return { element: area, show };
}

/**
 * Any other value is typed as TOML.
 * @param {string} label @param {OnChange} onChange @returns {Control}
 */
function literalControl(label, onChange) {
  const input = h("input", {
    type: "text",
    className: "code",
    "aria-label": label,
    spellcheck: false,
    placeholder: "[ ]",
  });
  input.onchange = () => {
    const value = parseValue(input.value);
    const isReadable = input.value.trim() === "" || (value !== undefined && !literal(value).includes("NaN"));
    input.setCustomValidity(isReadable ? "" : "Write a list such as [1, 2, 3].");
    if (input.reportValidity()) onChange(value);
  };
  return {
    element: input,
    show: (value) => (input.value = value === undefined ? "" : literal(value).replace(/\n */g, " ")),
  };
}

/**
 * @param {string} label
 * @param {Spec} spec
 * @param {Value | undefined} usual
 * @param {OnChange} onChange
 * @returns {Control}
 */
export function controlFor(label, spec, usual, onChange) {
  const unit = spec["x-unit"] ?? "";
  const item = spec.items ?? {};
  if (spec.enum) return wordControl(label, spec.enum, onChange);
  if (allows(spec, "boolean")) return flagControl(label, onChange);
  if (spec.type === "string") return textControl(label, onChange);
  if (spec.type === "number" || spec.type === "integer") return numberControl(label, spec, unit, usual, onChange);
  if (item.type === "string") return linesControl(label, onChange);
  if (item.type !== "number" || spec.minItems !== spec.maxItems) return literalControl(label, onChange);
  const length = spec.maxItems ?? 0;
  const nameOf = (/** @type {number} */ index) => `${label} ${length === 2 ? ["from", "to"][index] : index + 1}`;
  if (length <= 2)
    return listControl(length, onChange, (index, change) => numberControl(nameOf(index), item, unit, usual, change));
  const bands = listControl(length, onChange, (index, change) =>
    slider(nameOf(index), item, scaleFor(item, unit, 0), change),
  );
  return together("bands", [bands, literalControl(label, onChange)]);
}
