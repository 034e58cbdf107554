// The first view: the grid, the inspector, and a welcome for a folder that has no bank yet.
import { ask, button, counted, field, h, offer } from "./dom.js";
import { draft } from "./draft.js";
import { makeGrid, selection } from "./grid.js";
import { makeInspector } from "./inspector.js";
import { placeUnused, unusedRecordings } from "./recordings_view.js";
import { materialNames } from "./scopes.js";
import { isSameName } from "./toml.js";

function askForSurface() {
  const name = h("input", { type: "text", required: true, spellcheck: false });
  const origin = h(
    "select",
    {},
    h("option", { value: "base" }, "a base surface"),
    h("option", { value: "synth" }, "a synthesised material"),
  );
  const source = h("select");
  origin.onchange = () => offer(source, origin.value === "base" ? draft.surfaces : materialNames());
  offer(source, draft.surfaces).value = selection.surface;
  const make = async () => {
    const surface = name.value.trim();
    if (draft.surfaces.some((known) => isSameName(known, surface)))
      throw new Error(`There is a surface “${surface}” already.`);
    draft.set(["surfaces", surface, origin.value], source.value);
    await draft.check();
    selection.choose(surface, selection.kind, true);
  };
  ask(
    "New surface",
    "Make it",
    make,
    field("Name", name),
    field("Start from", origin),
    field("Which", source),
    h("p", {}, "It sounds like what it starts from until you tune it. The game's materials find it by its name."),
  );
}

function makeWelcome() {
  const place = button("", placeUnused, { className: "primary" });
  const step = (/** @type {string} */ title, /** @type {string} */ text) => h("li", {}, h("b", {}, title), ` ${text}`);
  const welcome = h(
    "section",
    { className: "welcome", "aria-label": "Welcome" },
    h("h2", {}, "This folder has no bank yet, so you are hearing the built-in sounds"),
    h(
      "ol",
      {},
      step("Listen.", "Click any cell. Each row is a surface, and each column is a way of touching it."),
      step("Make it yours.", "Move a slider on the right, or drop recordings anywhere on this page."),
      step("Save.", "That writes the bank as a text file, which your game loads."),
    ),
    place,
  );
  draft.on(["text", "check", "state"], () => {
    const count = unusedRecordings().length;
    // It stays through the first edits, since the grid would otherwise jump under the pointer.
    welcome.hidden = draft.saved !== null || draft.contents.files.length > 0;
    place.hidden = count === 0;
    place.textContent = `Place ${counted(count, "recording")} found in this folder`;
  });
  return welcome;
}

export function makeSurfacesView() {
  const { filter, legend, table } = makeGrid();
  const bar = h("div", { className: "bar" }, filter, button("New surface", askForSurface), legend);
  return h(
    "div",
    { className: "split" },
    h("div", { className: "column" }, makeWelcome(), bar, h("div", { className: "scroll" }, table)),
    makeInspector(),
  );
}
