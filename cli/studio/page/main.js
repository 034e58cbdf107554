// Starts the page: reads the schema and the bank, makes the views, and shows the one that the address names.
import { startAuditions } from "./audition.js";
import { attempt, byId, fill, h, suggest } from "./dom.js";
import { draft } from "./draft.js";
import { makeGameView } from "./game_view.js";
import { startHeader } from "./header.js";
import { makeMixView } from "./mix_view.js";
import { listRecordings, makeRecordingsView } from "./recordings_view.js";
import { definitions, materialNames } from "./scopes.js";
import { call, fetchText } from "./server.js";
import { makeSurfacesView } from "./surfaces_view.js";
import { makeSettingsView, makeTextView } from "./text_views.js";

const COMMON_VARIANTS = [
  "left",
  "right",
  "strength.run",
  "strength.heavy",
  "crouch",
  "sneak",
  "wet",
  "soft",
  "footwear.boot",
];

/** A box suggests the list that has its key's name. */
function refreshSuggestions() {
  const kinds = [...draft.rows.values()][0]?.map((cell) => cell.kind) ?? [];
  /** @type {[string[], string[]][]} */
  const lists = [
    [["surface", "base", "default_surface", "against", "gear"], draft.surfaces],
    [["bus", "ducks"], draft.contents.buses.filter(Boolean)],
    [["synth", "material"], materialNames()],
    [["kind", "kinds"], kinds],
    [["variant"], COMMON_VARIANTS],
  ];
  for (const [keys, values] of lists) keys.forEach((key) => suggest(key, values));
}

/** @param {Map<string, HTMLElement>} views @param {string} first */
function startViews(views, first) {
  const links = [...views.keys()].map((name) => h("a", { href: `#${name.toLowerCase()}` }, name));
  const show = () => {
    const hash = links.some((link) => link.hash === location.hash) ? location.hash : first;
    [...views.values()].forEach((view, index) => {
      view.hidden = links[index].hash !== hash;
      links[index].setAttribute("aria-current", view.hidden ? "false" : "page");
      if (!view.hidden) view.dispatchEvent(new Event("show"));
    });
  };
  for (const view of views.values()) view.hidden = true;
  fill(byId("views"), ...links);
  fill(byId("main"), ...views.values());
  window.onhashchange = show;
  return show;
}

async function start() {
  const [hello, schema] = await Promise.all([call("hello", {}), fetchText("docs/bank.schema.json")]);
  Object.assign(definitions, JSON.parse(schema).definitions);
  // Only one of the built-in bank's files has keys of the top level, and it must come first.
  const parts = await Promise.all(hello.built_in_files.map(fetchText));
  parts.sort((a, b) => Number(/^format =/m.test(b)) - Number(/^format =/m.test(a)));

  draft.file = hello.bank;
  startHeader();
  startAuditions();
  const showView = startViews(
    new Map([
      ["Surfaces", makeSurfacesView()],
      ["Mix", makeMixView()],
      ["Recordings", makeRecordingsView(hello.most_upload_bytes)],
      ["Game", makeGameView(hello.trace)],
      ["Settings", makeSettingsView()],
      ["Text", makeTextView()],
    ]),
    hello.trace ? "#game" : "#surfaces",
  );
  draft.on(["check"], refreshSuggestions);
  await draft.open(hello.starter, parts.join("\n"));
  // With errors there is no grid to show, so the page opens where they can be mended.
  if (draft.rows.size === 0) location.hash = "text";
  showView();
  document.body.removeAttribute("aria-busy");
  await listRecordings();
}

attempt(start);
