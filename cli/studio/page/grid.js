// The grid of surfaces by kinds, which shows what will really play.
import { counted, fill, h } from "./dom.js";
import { draft } from "./draft.js";

/** @typedef {import("./draft.js").Cell} Cell */

/** The cell that the inspector and the dock are about. It sends "change", and "play" when the cell is to be heard. */
class Selection extends EventTarget {
  constructor() {
    super();
    this.surface = "";
    this.kind = "";
  }

  get cell() {
    return draft.rows.get(this.surface)?.find((cell) => cell.kind === this.kind);
  }

  /** @param {string} surface @param {string} kind */
  choose(surface, kind, plays = false) {
    Object.assign(this, { surface, kind });
    this.dispatchEvent(new Event("change"));
    if (plays) this.dispatchEvent(new Event("play"));
  }
}

export const selection = new Selection();

const MOVES = new Map([
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["PageUp", [-10, 0]],
  ["PageDown", [10, 0]],
  ["Home", [0, -Infinity]],
  ["End", [0, Infinity]],
]);
const LEGEND = {
  clips: "own clips",
  synthesis: "synthesis",
  base: "a base's",
  "stand-in": "a stand-in",
  silence: "silence",
};

/**
 * The surface and the kind that the cell's sound was written for.
 * @param {Cell} cell
 */
export function lenderOf({ sound }) {
  const dot = sound.lastIndexOf(".");
  return { surface: sound.slice(0, dot), kind: sound.slice(dot + 1) };
}

/** @param {Cell} cell */
export function describe(cell) {
  const parts = [
    cell.clips > 0 && counted(cell.clips, "clip"),
    cell.synthesised && "synthesis",
    cell.event && `the event ${cell.event}`,
  ].filter(Boolean);
  if (parts.length === 0)
    return {
      style: "silence",
      label: "–",
      words: cell.origin === "none" ? "It has no sound of this kind." : "It is silent, as the bank asks.",
    };
  const plays = parts.join(" and ") + (cell.variants > 0 ? `, with ${counted(cell.variants, "variant")}` : "");
  const lender = lenderOf(cell);
  if (cell.origin === "base")
    return { style: "base", label: lender.surface, words: `It plays its base's ${cell.sound}: ${plays}.` };
  if (cell.origin === "stand-in")
    return { style: "stand-in", label: `→ ${lender.kind}`, words: `Its ${lender.kind} stands in: ${plays}.` };
  if (cell.origin === "default")
    return {
      style: "stand-in",
      label: `→ ${lender.surface}`,
      words: `The default surface's ${cell.sound} stands in: ${plays}.`,
    };
  const label = cell.clips > 0 ? counted(cell.clips, "clip") : cell.event ? "event" : "synth";
  return { style: label === "synth" ? "synthesis" : "clips", label, words: `It plays ${plays}.` };
}

/** The worst finding under each surface and each sound, by their names in lower case. */
function marksOfFindings() {
  const marks = new Map();
  for (const { path, is_error } of draft.findings.filter((finding) => finding.path[0] === "surfaces")) {
    for (const key of [path.slice(1, 2), path.slice(1, 3)].map((names) => names.join("\n").toLowerCase()))
      marks.set(key, is_error ? "error" : (marks.get(key) ?? "warning"));
  }
  return marks;
}

export function makeGrid() {
  const head = h("tr");
  const body = h("tbody");
  const table = h(
    "table",
    { className: "grid", role: "grid", "aria-label": "Surfaces by kinds" },
    h("thead", {}, head),
    body,
  );
  const filter = h("input", {
    type: "search",
    id: "filter",
    placeholder: "Find a surface",
    "aria-label": "Find a surface",
  });
  /** @type {Map<string, {signature: string, row: HTMLTableRowElement}>} */
  let rows = new Map();
  /** @type {string[]} */
  let kinds = [];

  const chosenElement = () => rows.get(selection.surface)?.row.cells[1 + kinds.indexOf(selection.kind)];
  const showSelection = () => {
    const hadFocus = table.contains(document.activeElement);
    for (const old of table.querySelectorAll("[aria-selected]"))
      ["aria-selected", "tabindex"].forEach((name) => old.removeAttribute(name));
    const element = chosenElement();
    element?.setAttribute("aria-selected", "true");
    element?.setAttribute("tabindex", "0");
    if (hadFocus) element?.focus();
  };
  const applyFilter = () => {
    for (const [surface, { row }] of rows) row.hidden = !surface.toLowerCase().includes(filter.value.toLowerCase());
  };

  /**
   * A row is made again only if it has changed.
   * @param {string} surface @param {Cell[]} cells @param {Map<string, string>} marks
   */
  const rowFor = (surface, cells, marks) => {
    const markOf = (/** @type {string[]} */ ...names) => marks.get(names.join("\n").toLowerCase()) ?? "";
    const signature = JSON.stringify([cells, markOf(surface), cells.map((cell) => markOf(surface, cell.kind))]);
    const old = rows.get(surface);
    if (old?.signature === signature) return old;
    const elements = cells.map((cell) => {
      const { style, label, words } = describe(cell);
      const mark = markOf(surface, cell.kind);
      const title = `${surface} ${cell.kind}. ${words}${mark && ` It has a${mark === "error" ? "n" : ""} ${mark}.`}`;
      return h(
        "td",
        { className: `${style} ${mark}`, title, "aria-label": title, onclick: () => pick(surface, cell.kind) },
        label,
      );
    });
    const name = h(
      "th",
      { scope: "row", className: markOf(surface), title: surface, onclick: () => pick(surface, selection.kind) },
      surface,
    );
    return { signature, row: h("tr", {}, name, ...elements) };
  };
  /** @param {string} surface @param {string} kind */
  const pick = (surface, kind) => {
    selection.choose(surface, kind, true);
    chosenElement()?.focus();
  };

  const refresh = () => {
    const marks = marksOfFindings();
    const hadFocus = table.contains(document.activeElement);
    kinds = [...draft.rows.values()][0]?.map((cell) => cell.kind) ?? [];
    fill(
      head,
      h("th", { scope: "col" }, "Surface"),
      ...kinds.map((kind) => h("th", { scope: "col", title: kind }, kind)),
    );
    // The bank lists its own surfaces first. While the grid is in view its rows keep their order instead, so that
    // one does not jump away as it is first edited.
    const order = new Map([...rows.keys()].map((surface, index) => [surface, index]));
    const surfaces = [...draft.rows].sort(([a], [b]) => (order.get(a) ?? -1) - (order.get(b) ?? -1));
    rows = new Map(surfaces.map(([surface, cells]) => [surface, rowFor(surface, cells, marks)]));
    const wanted = [...rows.values()].map(({ row }) => row);
    for (const old of [...body.rows].filter((row) => !wanted.includes(row))) old.remove();
    wanted.forEach((row, index) => row !== body.rows[index] && body.insertBefore(row, body.rows[index] ?? null));
    applyFilter();
    if (!selection.cell && draft.checkedText === draft.text && rows.size > 0)
      selection.choose(surfaces[0][0], kinds[0]);
    showSelection();
    if (hadFocus) chosenElement()?.focus();
  };

  const shownSurfaces = () => [...rows].filter(([, { row }]) => !row.hidden).map(([surface]) => surface);
  table.onkeydown = (event) => {
    const move = MOVES.get(event.key);
    if (!move && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    /** @param {string[]} list @param {string} item @param {number} by */
    const moved = (list, item, by) => list[Math.min(Math.max(list.indexOf(item) + by, 0), list.length - 1)];
    selection.choose(
      moved(shownSurfaces(), selection.surface, move?.[0] ?? 0),
      moved(kinds, selection.kind, move?.[1] ?? 0),
      !move,
    );
  };
  filter.oninput = applyFilter;
  filter.onkeydown = (event) => {
    if (event.key === "Enter" && shownSurfaces().length > 0) pick(shownSurfaces()[0], selection.kind);
  };
  draft.on(["check"], refresh);
  window.addEventListener("hashchange", () => {
    const surfaces = draft.surfaces;
    rows = new Map([...rows].sort(([a], [b]) => surfaces.indexOf(a) - surfaces.indexOf(b)));
    refresh();
  });
  selection.addEventListener("change", () => {
    showSelection();
    chosenElement()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  const legend = h(
    "div",
    { className: "swatches" },
    ...Object.entries(LEGEND).map(([style, words]) => h("span", { className: style }, words)),
  );
  return { filter, legend, table };
}
