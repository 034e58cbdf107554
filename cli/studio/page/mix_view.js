// The buses with their meters, and snapshots that can be tried while a short scene plays over and over.
import { mixScene } from "./audition.js";
import { button, field, fill, h } from "./dom.js";
import { draft } from "./draft.js";
import { form, keyRow } from "./form.js";
import { selection } from "./grid.js";
import { player } from "./player.js";
import { bankScope, definitions, innerScope, tableOf } from "./scopes.js";

/** @typedef {import("./form.js").Part} Part */

const METER_FLOOR = -60; // dB
const METER_FALL = 0.9; // The share of its level that a meter keeps in each frame, so that short peaks can be seen.

export function makeMixView() {
  /** @type {Set<string>} */
  const sounding = new Set();
  /** @type {Set<string>} */
  const tried = new Set();
  const strips = h("div", { className: "strips" });
  const trials = h("div", { className: "bar" });
  /** @param {string} key */
  const scopeOf = (key) => innerScope(bankScope(), key, tableOf(definitions.bank.properties?.[key] ?? {}) ?? {});
  const snapshots = form(scopeOf("snapshots"));
  /** @type {Part[]} */
  let parts = [];
  /** @type {{bus: string, meter: HTMLMeterElement, level: number}[]} */
  let meters = [];
  let signature = "";

  const play = () => {
    const { acts, seconds } = mixScene();
    for (const name of sounding) acts.push({ type: "sounding", name });
    for (const name of tried) acts.push({ type: "snapshot", name });
    return player.perform(
      `A scene on ${selection.surface}${[...tried].map((name) => `, with ${name}`).join("")}`,
      acts,
      seconds,
      true,
    );
  };
  /** @param {Set<string>} chosen @param {string} name @param {string} label */
  const toggle = (chosen, name, label) => {
    const box = h("input", { type: "checkbox", checked: chosen.has(name), "aria-label": label });
    box.onchange = () => (box.checked ? chosen.add(name) : chosen.delete(name)) && play();
    return box;
  };
  /** @param {string} bus */
  const meterFor = (bus) => {
    const meter = h("meter", {
      min: METER_FLOOR,
      max: 0,
      low: -9,
      high: -3,
      optimum: METER_FLOOR,
      value: METER_FLOOR,
      "aria-label": `Level of ${bus || "the master"}`,
    });
    meters.push({ bus, meter, level: 0 });
    return meter;
  };
  /** @param {string} bus */
  const strip = (bus) => {
    const scope = innerScope(scopeOf("buses"), bus, definitions.bus);
    const fader = keyRow(scope, "volume_db", definitions.bus.properties?.volume_db ?? {});
    const rest = form(scope, { leftOut: ["volume_db"] });
    parts.push(fader, rest);
    return h(
      "section",
      { className: "card" },
      h("h3", {}, bus),
      meterFor(bus),
      fader.element,
      rest.element,
      field("Pretend that the game plays on it", toggle(sounding, bus, `Pretend that ${bus} sounds`)),
    );
  };

  const refresh = () => {
    if (view.hidden) return;
    const { buses, snapshots: names } = draft.contents;
    if (signature !== JSON.stringify([buses, names])) {
      [parts, meters, signature] = [[snapshots], [], JSON.stringify([buses, names])];
      for (const name of tried) if (!names.includes(name)) tried.delete(name);
      fill(
        strips,
        h("section", { className: "card master" }, h("h3", {}, "Master"), meterFor("")),
        ...buses.filter(Boolean).sort().map(strip),
      );
      fill(trials, ...names.map((name) => field(`Try ${name}`, toggle(tried, name, `Try ${name}`))));
    }
    for (const part of parts) part.refresh();
  };
  const moveMeters = () => {
    for (const entry of meters) {
      entry.level = Math.max(player.levelOf(entry.bus), entry.level * METER_FALL);
      entry.meter.value = Math.max(20 * Math.log10(entry.level), METER_FLOOR);
    }
    if (!view.hidden) requestAnimationFrame(moveMeters);
  };

  const name = h("input", { type: "text", placeholder: "New bus", "aria-label": "New bus" });
  const addBus = () => name.value && !draft.root.at(["buses", name.value]) && draft.set(["buses", name.value], {});
  const view = h(
    "div",
    { className: "split" },
    h(
      "div",
      { className: "column" },
      h(
        "div",
        { className: "bar" },
        button("▶ Play a scene", play, { className: "primary" }),
        button("Stop", () => player.stop()),
        name,
        button("Add bus", addBus),
      ),
      h("div", { className: "scroll" }, strips),
    ),
    h(
      "aside",
      { className: "inspector" },
      h("h2", {}, "Snapshots"),
      h("p", {}, "A snapshot adds some dB to buses while the game has it on."),
      trials,
      h("div", { className: "scroll" }, snapshots.element),
    ),
  );
  view.addEventListener("show", () => (refresh(), moveMeters()));
  draft.on(["text", "check"], refresh);
  draft.on(["edit"], () => !view.hidden && !player.audition && play());
  return view;
}
