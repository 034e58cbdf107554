// The messages of studio.cpp. Each is a line of JSON, which bytes may follow: a file going in, or samples coming out.

/**
 * @typedef {import("../../output/report/timeline.js").Run} Run
 * @typedef {import("../../output/report/timeline.js").Samples} Samples
 * @typedef {{start: number, end: number}} Cut
 * @typedef {{type: "walk" | "loop" | "drop" | "play" | "snapshot" | "sounding", id?: number, start?: number,
 *   end?: number, surface?: string, other?: string, kind?: string, name?: string, stance?: number, speed?: number,
 *   end_speed?: number, mass?: number}} Act stage.hpp explains the fields.
 * @typedef {Run & Samples & {meters: {bus: string, peaks: number[]}[], meter_seconds: number,
 *   warnings: string[]}} Recording
 * @typedef {"own" | "stand-in" | "base" | "default" | "none"} Origin
 * @typedef {[surface: string, kind: string, origin: Origin, sound: string, clips: number, synthesised: boolean,
 *   event: string, variants: number]} CellFields
 * @typedef {{cells: CellFields[], files: string[], buses: string[], snapshots: string[], walkers: string[],
 *   matches: string[]}} Contents
 * @typedef {{line: number, is_error: boolean, text: string}} Finding
 * @typedef {{name: string, use: number}} GameName `use` is a thud_name_use.
 * @typedef {{path: string[], keys: Record<string, string>, clips: {file: string, cut: Cut | null}[]}} DraftTable
 */

/**
 * Each operation's request and answer.
 * @typedef {object} Operations
 * @property {[{}, {bank: string, trace: string, starter: string, built_in_files: string[],
 *   most_upload_bytes: number}]} hello
 * @property {[{version: number}, {version: number, text?: string | null}]} poll The text is sent only if it has changed.
 * @property {[{text: string, with_advice: boolean, names: GameName[]},
 *   {findings: Finding[], contents: Contents | null}]} check
 * @property {[{text: string, base: string | null}, {is_saved: boolean}]} save
 * @property {[{text?: string, acts: Act[], seconds: number, seed?: number, buses?: string[],
 *   rings_out?: boolean}, Recording]} play
 * @property {[{file: string, kind: string}, Samples & {cuts: Cut[]}]} clip
 * @property {[{}, {files: string[]}]} recordings
 * @property {[{file: string}, {file: string}]} upload
 * @property {[{files: string[]}, {}]} discard
 * @property {[{text: string, files: string[]}, {tables: DraftTable[], notes: string[]}]} propose
 * @property {[{file: string, lossless: boolean}, {bytes: number}]} pack
 * @property {[{run: number, cues: number, voices: number, warnings: number},
 *   Run & {run: number, is_behind: boolean, failure: string, cue_count: number, warnings: string[]}]} follow
 * @property {[{text: string, from: number, to: number, buses: string[]}, Recording]} replay
 * @property {[{}, {}]} quit
 */

const NEW_LINE = 10;
const FORBIDDEN = 403; // A studio that was started again has another token.

export class ServerGone extends Error {
  constructor() {
    super("The studio's server does not answer.");
  }
}

/**
 * Throws an Error with the server's reason, or ServerGone.
 * @template {keyof Operations} Name
 * @param {Name} operation @param {Operations[Name][0]} request @param {Blob} [file]
 * @returns {Promise<Operations[Name][1]>}
 */
export async function call(operation, request, file) {
  const line = `${JSON.stringify(request)}\n`;
  let response, bytes;
  try {
    response = await fetch(`api/${operation}`, { method: "POST", body: file ? new Blob([line, file]) : line });
    bytes = new Uint8Array(await response.arrayBuffer());
  } catch {
    throw new ServerGone();
  }
  if (response.status === FORBIDDEN) throw new ServerGone();
  if (!response.ok) throw new Error(new TextDecoder().decode(bytes));
  const end = bytes.indexOf(NEW_LINE);
  const answer = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return Object.assign(answer, { samples: new Float32Array(bytes.slice(end + 1).buffer) });
}

/** @param {string} path */
export const fetchText = async (path) => (await fetch(path)).text();
