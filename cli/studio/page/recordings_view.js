// Brings recordings in: they are copied into the bank's folder, placed as `thud init` would, corrected and accepted.
import { editCuts } from "./cut_editor.js";
import { attempt, button, counted, field, fill, h, suggest, suggesting, tell } from "./dom.js";
import { draft } from "./draft.js";
import { selection } from "./grid.js";
import { player } from "./player.js";
import { acceptedTakes, groupsOf, withGroups } from "./proposal.js";
import { call } from "./server.js";

/** @typedef {import("./proposal.js").Group} Group */
/** @typedef {{path: string, file: File}} Dropped */

const AUDIO_FILE = /\.(wav|wave|aif|aiff|aifc|flac|ogg|oga|opus|mp3)$/i;
const FOLDER_OF_LOOSE_FILES = "recordings";

/** @type {string[]} Every audio file in the bank's folder. */
let recordings = [];
let mostUploadBytes = 0;
/** @type {{groups: Group[], tables: import("./server.js").DraftTable[], files: string[]} | undefined} */
let proposal;
/** @type {Set<string>} The files that were dropped for this proposal. No others are ever removed. */
const copies = new Set();
const status = h("p", { role: "status" });
const review = h("div", { className: "proposal" });

export function unusedRecordings() {
  const used = new Set(draft.contents.files);
  return recordings.filter((file) => !used.has(file));
}

export async function listRecordings() {
  recordings = (await call("recordings", {})).files;
  suggest("file", recordings);
  draft.send("state");
}

/** @param {string[]} files @param {string[]} skipped */
async function propose(files, skipped) {
  status.textContent = `Listening to ${counted(files.length, "recording")}…`;
  try {
    const { tables, notes } =
      files.length > 0 ? await call("propose", { text: draft.text, files }) : { tables: [], notes: [] };
    proposal = { groups: groupsOf(files, tables, notes), tables, files };
    showProposal([...skipped, ...notes.filter((note) => !/^(not placed|cut): /.test(note))]);
  } finally {
    status.textContent = "";
  }
}

export async function placeUnused() {
  location.hash = "recordings";
  await listRecordings();
  await propose(unusedRecordings(), []);
}

/** @param {Dropped[]} dropped */
async function bringIn(dropped) {
  location.hash = "recordings";
  const audio = dropped.filter(({ path }) => AUDIO_FILE.test(path) && !/(^|\/)(\.|__MACOSX)/.test(path));
  const skipped =
    audio.length < dropped.length
      ? [
          `Left out, as hidden or not WAV, AIFF, FLAC, Ogg, Opus or MP3: ${counted(dropped.length - audio.length, "file")}.`,
        ]
      : [];
  const stored = new Set(proposal?.files);
  for (const [index, { path, file }] of audio.entries()) {
    status.textContent = `Copying ${index + 1} of ${audio.length}…`;
    const wanted = path.includes("/") ? path : `${FOLDER_OF_LOOSE_FILES}/${path}`;
    try {
      if (file.size + path.length * 8 >= mostUploadBytes)
        throw new Error(`${path}: is larger than the limit of 256 MB; copy it into the folder yourself`);
      const name = (await call("upload", { file: wanted }, file)).file;
      if (name !== wanted) skipped.push(`${wanted} is taken, so the file is stored as ${name}.`);
      stored.add(name);
      if (!recordings.includes(name)) copies.add(name);
    } catch (error) {
      skipped.push(/** @type {Error} */ (error).message);
    }
  }
  await Promise.all([listRecordings(), draft.check()]);
  const files = unusedRecordings().filter((file) => stored.has(file));
  if (files.length < stored.size)
    skipped.push(`The bank plays ${counted(stored.size - files.length, "file")} of these already.`);
  await propose(files, skipped);
}

/** @param {FileSystemEntry} entry @returns {Promise<Dropped[]>} */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A folder is read in batches, until one is empty.
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length > 0;)
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  return found;
}

/** @param {Group} group @param {import("./proposal.js").Take} take @param {HTMLElement} card */
function takeRow(group, take, card) {
  const isWanted = h("input", { type: "checkbox", checked: take.isWanted, "aria-label": `Use ${take.file}` });
  isWanted.onchange = () => (take.isWanted = isWanted.checked);
  const cutsInWords = () => (take.cuts.length > 0 ? counted(take.cuts.length, "cut") : "Whole file");
  const cuts = button(cutsInWords(), () => editCuts(take, group.kind, () => (cuts.textContent = cutsInWords())), {
    className: "quiet",
    "aria-label": `Cuts of ${take.file}`,
  });
  const listen = async () =>
    player.playClip(take.file, await call("clip", { file: take.file, kind: group.kind }), 0, Infinity);
  const placeApart = () => {
    const own = { ...group, takes: [take] };
    group.takes = group.takes.filter((other) => other !== take);
    proposal?.groups.push(own);
    card.after(groupCard(own));
    (group.takes.length > 0 ? row : card).remove();
  };
  const row = h(
    "li",
    {},
    isWanted,
    button("▶", listen, { className: "icon", "aria-label": `Play ${take.file}` }),
    h("span", { title: take.file }, take.file.split("/").pop()),
    cuts,
    group.takes.length > 1 &&
      button("Move", placeApart, {
        className: "quiet",
        title: "Give this file a place of its own",
        "aria-label": `Place ${take.file} apart`,
      }),
  );
  return row;
}

/** @param {Group} group */
function groupCard(group) {
  const card = h("section", { className: "card", "aria-label": group.takes[0].file });
  const showState = () => card.classList.toggle("unplaced", !group.surface || !group.kind);
  /** @param {"surface" | "kind" | "variant"} key @param {string} label */
  const input = (key, label) => {
    const box = h("input", {
      type: "text",
      value: group[key],
      spellcheck: false,
      placeholder: key === "variant" ? "none" : "choose",
    });
    box.oninput = () => ((group[key] = box.value.trim()), showState());
    return field(label, suggesting(box, key));
  };
  const doubt = group.takes[0].doubt;
  fill(
    card,
    h("div", { className: "place" }, input("surface", "Surface"), input("kind", "Kind"), input("variant", "Variant")),
    doubt && h("p", {}, `Not placed: ${doubt}.`),
    h("ul", { className: "takes" }, ...group.takes.map((take) => takeRow(group, take, card))),
  );
  showState();
  return card;
}

/**
 * Copies that the studio made, and that the bank does not use, are removed again.
 * @param {string[]} files
 */
async function closeProposal(files) {
  proposal = undefined;
  fill(review);
  await call("discard", { files: files.filter((file) => copies.has(file)) });
  copies.clear();
  await listRecordings();
}

async function accept() {
  if (!proposal) return;
  const { groups, tables } = proposal;
  const placed = groups.filter((group) => acceptedTakes(group).length > 0);
  if (placed.length === 0) throw new Error("Give at least one recording a surface and a kind.");
  const text = withGroups(draft.text, groups, tables);
  const error = (await call("check", { text, with_advice: false, names: [] })).findings.find(
    (finding) => finding.is_error,
  );
  if (error) throw new Error(`Nothing was added, since the bank would have an error: ${error.text}`);
  draft.replace(text);
  await Promise.all([
    draft.check(),
    closeProposal(
      groups
        .flatMap((group) => group.takes)
        .filter((take) => !take.isWanted)
        .map((take) => take.file),
    ),
  ]);
  location.hash = "surfaces";
  selection.choose(placed[0].surface, placed[0].kind, true);
  tell(`Added ${counted(placed.flatMap(acceptedTakes).length, "recording")}. Save to keep them in the bank.`);
}

/** @param {string[]} notes */
function showProposal(notes) {
  if (!proposal) return;
  const { groups, files } = proposal;
  const unplaced = groups.flatMap((group) => (group.surface ? [] : group.takes)).length;
  const summary =
    `${counted(files.length - unplaced, "recording")} placed by name` +
    (unplaced > 0 ? `, and ${unplaced} left out unless you give a place` : "");
  fill(
    review,
    h(
      "div",
      { className: "bar sticky" },
      h("h2", {}, summary),
      button("Cancel", () => closeProposal(files)),
      button("Add to the bank", accept, { className: "primary", disabled: files.length === 0 }),
    ),
    h("ul", { className: "notes" }, ...notes.map((note) => h("li", {}, note))),
    h("div", { className: "strips" }, ...groups.map(groupCard)),
  );
}

/** @param {number} uploadLimit */
export function makeRecordingsView(uploadLimit) {
  mostUploadBytes = uploadLimit;
  /** @param {string} label @param {boolean} webkitdirectory */
  const chooser = (label, webkitdirectory) => {
    const input = h("input", { type: "file", multiple: true, webkitdirectory, hidden: true, "aria-label": label });
    input.onchange = async () => {
      await attempt(() =>
        bringIn([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }))),
      );
      input.value = "";
    };
    return h(
      "span",
      {},
      input,
      button(label, () => input.click()),
    );
  };
  document.ondragover = (event) => (event.dataTransfer?.types.includes("Files") ? event.preventDefault() : undefined);
  document.ondrop = (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (items.length === 0) return;
    event.preventDefault();
    const found = items.map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry ? filesUnder(entry) : file ? [{ path: file.name, file }] : [];
    });
    attempt(async () => bringIn((await Promise.all(found)).flat()));
  };
  const place = button("", placeUnused);
  draft.on(["check", "state"], () => {
    const count = unusedRecordings().length;
    Object.assign(place, {
      hidden: count === 0,
      textContent: `Place the folder's ${counted(count, "unused recording")}`,
    });
  });
  const zone = h(
    "div",
    { className: "drop" },
    h("h2", {}, "Drop recordings or a folder anywhere on this page"),
    h(
      "p",
      {},
      "They are copied into the bank's folder and placed by their names, such as footstep_wood_01.wav. Long " +
        "takes are cut into steps or hits. You can correct both before anything joins the bank.",
    ),
    h("div", { className: "bar" }, chooser("Choose files", false), chooser("Choose a folder", true), place),
    status,
  );
  const view = h("div", { className: "scroll padded" }, zone, review);
  view.addEventListener("show", () => attempt(listRecordings));
  return view;
}
