// Cuts a bank down to what one audition needs. Loading copies every clip, so with thousands of clips a change
// could not otherwise be heard at once.
import { tryToParse } from "./toml.js";
import { dotted } from "./toml_edit.js";

/** @typedef {import("./toml.js").Node} Node */

/** @param {string} text @param {Node} node @returns {string} */
function written(text, node) {
  if (node.style === "headers")
    return node.children.map((item) => `[[${dotted(node.path)}]]\n${membersOf(text, item)}`).join("");
  return node.isLiteral
    ? `${dotted([node.key])} = ${text.slice(node.start, node.end)}\n`
    : `[${dotted(node.path)}]\n${membersOf(text, node)}`;
}

/** @param {string} text @param {Node} table @param {(node: Node) => string} write */
function membersOf(text, table, write = (node) => written(text, node)) {
  const [values, tables] = [true, false].map((isLiteral) =>
    table.children.filter((child) => child.isLiteral === isLiteral),
  );
  return [...values, ...tables].map(write).join("");
}

/**
 * Returns a bank in which the named surfaces sound as they do in `text`. The others keep only their names.
 * @param {string} text @param {string[]} names @param {Node} builtIn
 */
export function excerpt(text, names, builtIn) {
  const root = tryToParse(text)?.root;
  const surfaces = root?.get("surfaces");
  if (!root || !surfaces || surfaces.isLiteral || surfaces.children.length === 0) return text;
  // Any word outside the surfaces may name one, as the default surface and a walker's gear do.
  const others = [
    ...root.children.filter((node) => node !== surfaces),
    ...["default_surface", "walkers"].flatMap((key) => builtIn.get(key) ?? []),
  ];
  const words = others
    .filter((node) => node.key !== "vocabulary")
    .flatMap((node) => node.all())
    .flatMap((node) => [node.key, `${node.scalar}`]);
  const needed = new Set([...names, ...words, "wet", surfaces.children[0].key].map((name) => name.toLowerCase()));
  const byName = new Map(surfaces.children.map((node) => [node.key.toLowerCase(), node]));
  for (const name of needed) {
    const base = byName.get(name)?.get("base") ?? builtIn.at(["surfaces", name, "base"]);
    if (base) needed.add(`${base.value}`.toLowerCase());
  }
  /** @param {Node} surface */
  const kept = (surface) =>
    `[${dotted(surface.path)}]\n${needed.has(surface.key.toLowerCase()) ? membersOf(text, surface) : ""}`;
  return membersOf(text, root, (node) =>
    node === surfaces ? surfaces.children.map(kept).join("") : written(text, node),
  );
}
