// The panel beside the grid, with the keys of the chosen sound, of its synthesis and of its surface.
import { button, fill, h } from "./dom.js";
import { draft } from "./draft.js";
import { findingsAt, form } from "./form.js";
import { describe, lenderOf, selection } from "./grid.js";
import { definitions, innerScope, materialOf, soundScope, soundTables, surfaceScope } from "./scopes.js";
import { isSameName } from "./toml.js";

/** @typedef {import("./draft.js").Cell} Cell */
/** @typedef {import("./form.js").Part} Part */

// These come before a sound's other keys, which follow in the schema's order.
const OFTEN_TUNED = ["gain", "pitch", "cutoff", "speed", "random_db", "random_cents"];

/**
 * Keys written for a cell count only if its sound is of its own kind, and is the surface's or a base's.
 * @param {Cell} cell
 */
const hasOwnKeys = (cell) =>
  (cell.origin === "own" || cell.origin === "base") && isSameName(lenderOf(cell).kind, cell.kind);

/**
 * It starts as a copy of what plays now.
 * @param {Cell} cell
 */
function giveOwnSound(cell) {
  const lender = lenderOf(cell);
  const copy = Object.assign(
    {},
    ...soundTables(lender.surface, lender.kind)
      .reverse()
      .map((table) => table.value),
  );
  const material = (materialOf(cell.surface) ?? materialOf(lender.surface))?.value ?? "stone";
  draft.set(["surfaces", cell.surface, cell.kind], copy.clips || copy.event ? copy : { synth: { material }, ...copy });
}

/** @param {import("./dom.js").Child[]} content @returns {Part} */
const notice = (...content) => ({ element: h("div", { className: "notice" }, ...content), refresh: () => undefined });

/** @param {Cell} cell */
function soundPart(cell) {
  if (hasOwnKeys(cell)) {
    // The variants and layers that it has are put beside its clips, since they decide what plays.
    const tables = soundTables(cell.surface, cell.kind)
      .flatMap((table) => table.children)
      .filter((node) => node.isTable && node.key !== "synth");
    const first = ["volume_db", "clips", ...tables.map((node) => node.key), ...OFTEN_TUNED];
    return form(soundScope(cell), { first, leftOut: ["from_speed"] });
  }
  const lender = lenderOf(cell);
  return notice(
    h("p", {}, "This cell has no keys of its own to tune yet."),
    cell.origin !== "none" && button(`Tune ${cell.sound}`, () => selection.choose(lender.surface, lender.kind, true)),
    button("Give it a sound of its own", () => giveOwnSound(cell), { className: "primary" }),
  );
}

/** @param {Cell} cell */
function synthesisPart(cell) {
  if (!hasOwnKeys(cell)) return soundPart(cell);
  if (cell.synthesised) return form(innerScope(soundScope(cell), "synth", definitions.synth));
  return notice(
    h("p", {}, "This sound is not synthesised. Switch on “synth” under Sound to add synthesis to its clips."),
  );
}

/** @param {Cell} cell @returns {Part} */
function surfacePart({ surface }) {
  const { element, refresh } = form(surfaceScope(surface));
  const label = draft.builtIn.at(["surfaces", surface]) ? "Go back to the built-in surface" : "Remove this surface";
  const remove = button(label, () => draft.set(["surfaces", surface], undefined), { className: "quiet" });
  const showAll = () => {
    refresh();
    remove.hidden = !draft.root.at(["surfaces", surface]);
  };
  return { element: h("div", {}, element, remove), refresh: showAll };
}

const PANELS = new Map([
  ["Sound", soundPart],
  ["Synthesis", synthesisPart],
  ["Surface", surfacePart],
]);

export function makeInspector() {
  const title = h("h2");
  const about = h("p");
  const findings = h("ul", { className: "findings" });
  const content = h("div", { className: "scroll" });
  let panel = "Sound";
  let signature = "";
  /** @type {Part | undefined} */
  let part;

  const refresh = () => {
    const cell = selection.cell;
    if (!cell) return;
    title.textContent = `${cell.surface} · ${cell.kind}`;
    about.textContent = describe(cell).words;
    const shown = findingsAt(["surfaces", cell.surface]).filter(
      ({ path, is_error }) => is_error || isSameName(path[2] ?? cell.kind, cell.kind),
    );
    fill(
      findings,
      ...shown.map((finding) => h("li", { className: finding.is_error ? "error" : "warning" }, finding.text)),
    );
    for (const tab of tabs) tab.setAttribute("aria-pressed", `${tab.textContent === panel}`);
    const now = JSON.stringify([
      panel,
      cell.surface,
      cell.kind,
      hasOwnKeys(cell),
      panel === "Synthesis" && cell.synthesised,
    ]);
    if (now !== signature) fill(content, (part = PANELS.get(panel)?.(cell))?.element);
    signature = now;
    part?.refresh();
  };
  const tabs = [...PANELS.keys()].map((name) => button(name, () => ((panel = name), refresh())));
  draft.on(["text", "check"], refresh);
  selection.addEventListener("change", refresh);
  return h(
    "aside",
    { className: "inspector", "aria-label": "The chosen sound" },
    title,
    about,
    findings,
    h("div", { className: "tabs" }, ...tabs),
    content,
  );
}
