// Shows a pair of values as what it is: a line over speed, which is level outside its two ends.
import { listControl, numberBox, scaleFor, together } from "./controls.js";
import { h } from "./dom.js";

/** @typedef {import("./controls.js").Control} Control */

const MARGIN = 14; // The percent of the width that shows the level part at either side.

/** @param {string} tag @param {Record<string, string>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * `speeds` gives the speeds of the two ends. The numbers under the curve serve the keyboard.
 * @param {string} label @param {import("./scopes.js").Spec} spec @param {() => unknown[]} speeds
 * @param {import("./controls.js").OnChange} onChange @returns {Control}
 */
export function curveControl(label, spec, speeds, onChange) {
  const item = spec.items ?? {};
  const unit = spec["x-unit"] ?? "";
  // Ratios are of most use around 1, so they get little more than an octave either way.
  const range = unit === "Hz" ? item : { ...item, maximum: Math.min(item.maximum ?? 1, unit === "" ? 2.5 : 4) };
  const scale = scaleFor(range, unit, 1);
  const line = svg("polyline", { "vector-effect": "non-scaling-stroke" });
  const graph = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" });
  graph.append(line);
  const plot = h("div", { className: "plot" }, graph);
  const heights = [0, 0];

  const handles = listControl(2, onChange, (index, change) => {
    const handle = h("div", { className: "handle", title: `Drag to change ${label}` });
    handle.style.left = `${index === 0 ? MARGIN : 100 - MARGIN}%`;
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => {
      const box = plot.getBoundingClientRect();
      if (handle.hasPointerCapture(event.pointerId))
        change(scale.valueAt(Math.min(Math.max((box.bottom - event.clientY) / box.height, 0), 1)));
    };
    /** @param {unknown} value */
    const show = (value) => {
      heights[index] = typeof value === "number" ? 100 - 100 * scale.shareOf(value) : 0;
      handle.style.top = `${heights[index]}%`;
      line.setAttribute(
        "points",
        `0,${heights[0]} ${MARGIN},${heights[0]} ${100 - MARGIN},${heights[1]} 100,${heights[1]}`,
      );
    };
    return { element: handle, show };
  });
  plot.append(handles.element);

  const numbers = listControl(2, onChange, (index, change) => {
    const box = numberBox(`${label} at the ${index === 0 ? "lowest" : "highest"} speed`, item, change);
    const speed = h("span");
    /** @param {import("./toml.js").Value | undefined} value */
    const show = (value) => {
      box.show(value);
      speed.textContent = `at ${speeds()[index] ?? "–"} m/s`;
    };
    return { element: h("div", {}, box.element, speed), show };
  });
  return together("curve", [{ element: plot, show: handles.show }, numbers]);
}
