// Where `thud init` would place some recordings, in a form that the designer can correct before it joins the bank.
import { isSameName, parse, parseValue } from "./toml.js";
import { dotted, withValue } from "./toml_edit.js";

/** @typedef {import("./server.js").Cut} Cut */
/** @typedef {import("./server.js").DraftTable} DraftTable */
/** @typedef {import("./toml.js").Path} Path */
/** @typedef {import("./toml.js").Value} Value */
/** @typedef {{file: string, cuts: Cut[], isWanted: boolean, doubt: string}} Take A take without cuts plays whole. */
/**
 * Takes that go to the same place. `proposed` has the paths under [surfaces] that `init` chose, the deepest last: a
 * left foot's takes also belong to the sound itself.
 * @typedef {{surface: string, kind: string, variant: string, proposed: Path[], takes: Take[]}} Group
 */

const SPEED_OF_A_NEW_STRENGTH = 4; // m/s

/** @param {Path[]} proposed @param {Take[]} takes @returns {Group} */
export function groupOf(proposed, takes) {
  const [surface = "", kind = "", ...variant] = proposed[proposed.length - 1] ?? [];
  return { surface, kind, variant: dotted(variant), proposed, takes };
}

/**
 * Files that were not placed are grouped by their names without numbers. They come first, as they need the designer.
 * @param {string[]} files @param {DraftTable[]} tables @param {string[]} notes
 */
export function groupsOf(files, tables, notes) {
  /** @type {Map<string, {paths: Path[], cuts: Cut[]}>} */
  const places = new Map();
  for (const { path, clips } of [...tables].sort((a, b) => a.path.length - b.path.length)) {
    for (const { file, cut } of clips) {
      const place = places.get(file) ?? { paths: [], cuts: [] };
      places.set(file, place);
      if (!place.paths.includes(path)) place.paths.push(path);
      if (cut && place.paths.length === 1) place.cuts.push(cut);
    }
  }
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const [file, { paths, cuts }] of places) {
    const key = JSON.stringify(paths);
    if (!groups.has(key)) groups.set(key, groupOf(paths, []));
    groups.get(key)?.takes.push({ file, cuts, isWanted: true, doubt: "" });
  }
  /** @type {Map<string, Group>} */
  const unplaced = new Map();
  for (const file of files.filter((name) => !places.has(name))) {
    const start = `not placed: ${file}: `;
    const doubt = notes.find((note) => note.startsWith(start))?.slice(start.length) ?? "it was left out";
    const series = `${file.replace(/\d+/g, "")}\n${doubt}`;
    if (!unplaced.has(series)) unplaced.set(series, groupOf([], []));
    unplaced.get(series)?.takes.push({ file, cuts: [], isWanted: true, doubt });
  }
  const placeOf = (/** @type {Group} */ group) => [group.surface, group.kind, group.variant].join(" ");
  return [...unplaced.values(), ...[...groups.values()].sort((a, b) => placeOf(a).localeCompare(placeOf(b)))];
}

/** @param {Group} group */
export const acceptedTakes = (group) =>
  group.surface && group.kind ? group.takes.filter((take) => take.isWanted) : [];

/**
 * The tables that a group's clips go to, each with the path that `init` proposed in its place.
 * @param {Group} group
 */
function targetsOf({ surface, kind, variant, proposed }) {
  const isAsProposed = proposed.length > 0 && variant === dotted(proposed[proposed.length - 1].slice(2));
  if (isAsProposed) return proposed.map((from) => ({ path: [surface, kind, ...from.slice(2)], from }));
  return [
    {
      path: [
        surface,
        kind,
        ...variant
          .split(".")
          .map((key) => key.trim())
          .filter(Boolean),
      ],
      from: proposed[0]?.slice(0, 2) ?? [],
    },
  ];
}

/**
 * Returns the text with the groups' clips added. Keys that the bank has already are kept.
 * @param {string} text @param {Group[]} groups @param {DraftTable[]} tables
 */
export function withGroups(text, groups, tables) {
  const proposedKeys = new Map(tables.map((table) => [dotted(table.path), table.keys]));
  /** @type {Map<string, {path: Path, keys: Record<string, Value>, clips: Value[]}>} */
  const additions = new Map();
  /** @param {Path} path */
  const additionAt = (path) => {
    const addition = additions.get(dotted(path)) ?? { path: ["surfaces", ...path], keys: {}, clips: [] };
    additions.set(dotted(path), addition);
    return addition;
  };
  const rounded = (/** @type {number} */ seconds) => Math.round(seconds * 1000) / 1000;

  for (const group of groups.filter((candidate) => acceptedTakes(candidate).length > 0)) {
    const clips = acceptedTakes(group).flatMap(
      ({ file, cuts }) =>
        /** @type {Value[]} */ (
          cuts.length > 0 ? cuts.map((cut) => ({ file, start: rounded(cut.start), end: rounded(cut.end) })) : [file]
        ),
    );
    for (const { path, from } of targetsOf(group)) {
      path.forEach((_, index) => {
        // A proposed base suits only the proposed surface, and a sound's keys only the proposed kind.
        const level = Math.min(index, 1);
        const keys =
          index < from.length && isSameName(path[level], from[level])
            ? proposedKeys.get(dotted(from.slice(0, index + 1)))
            : undefined;
        const addition = additionAt(path.slice(0, index + 1));
        if (path[index - 1] === "strength")
          addition.keys.from_speed = addition.keys.from_speed ?? SPEED_OF_A_NEW_STRENGTH;
        for (const [key, value] of Object.entries(keys ?? {})) addition.keys[key] = parseValue(value) ?? "";
      });
      additionAt(path).clips.push(...clips);
    }
  }
  for (const { path, keys, clips } of additions.values()) {
    const table = parse(text).root.at(path);
    const members = {
      ...keys,
      ...(clips.length > 0 ? { clips: [...[table?.get("clips")?.value ?? []].flat(), ...clips] } : {}),
    };
    if (!table && Object.keys(members).length > 0) text = withValue(text, path, members);
    for (const [key, value] of table ? Object.entries(members) : []) {
      if (key === "clips" || !table?.get(key)) text = withValue(text, [...path, key], value);
    }
  }
  return text;
}
