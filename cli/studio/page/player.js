// Plays what the server rendered, and draws it in the dock at the bottom of the page.
import { DROP, PLAY, Timeline } from "../../output/report/timeline.js";
import { attempt, byId, counted, oneAtATime } from "./dom.js";
import { draft } from "./draft.js";
import { excerpt } from "./excerpt.js";
import { call } from "./server.js";

/** @typedef {import("./server.js").Act} Act */
/** @typedef {import("./server.js").Recording} Recording */
/** @typedef {import("./server.js").Samples} Samples */
/** @typedef {{title: string, render: (text: string) => Promise<Recording>, loops?: boolean}} Audition */

const WAVEFORM_HEIGHT = 44;
const SPECTROGRAM_HEIGHT = 76;
const FADE = 0.005; // The seconds over which a sound that is cut short fades, so that it does not click.
const LEAD_IN = 0.01; // The seconds that are played before the first cue.

class Player {
  constructor() {
    this.context = new AudioContext({ latencyHint: "interactive" });
    this.timeline = new Timeline(byId("picture"), (from, to) => this.start(from, to > from ? to : Infinity));
    /** @type {Audition | undefined} What is played again after each edit. */
    this.audition = undefined;
    /** @type {Samples | undefined} */
    this.audio = undefined;
    /** @type {Recording["meters"]} */
    this.meters = [];
    this.meterSeconds = 0.05;
    /**
     * `zero` is the context's time at the audio's start.
     * @type {{source: AudioBufferSourceNode, gain: GainNode, zero: number} | undefined}
     */
    this.playing = undefined;
    /** Whether the saved bank is heard in place of the edited one. */
    this.hearsSaved = false;
    this.again = oneAtATime(() => attempt(() => this.render()));
    draft.on(["edit"], this.again);
  }

  get text() {
    return this.hearsSaved ? draft.savedText : draft.text;
  }

  /** @param {Audition} audition */
  hear(audition) {
    this.audition = audition;
    return this.again();
  }

  /**
   * The seed stays the same for each repeat, so that only the edit is heard to change.
   * @param {string} title @param {Act[]} acts @param {number} seconds
   */
  perform(title, acts, seconds, loops = false) {
    const seed = Math.floor(Math.random() * 2 ** 31);
    const render = (/** @type {string} */ text) =>
      call("play", { text: excerptFor(text, acts), acts, seconds, seed, buses: meteredBuses(), rings_out: !loops });
    return this.hear({ title, render, loops });
  }

  async render() {
    const audition = this.audition;
    if (!audition) return;
    const recording = await audition.render(this.text);
    if (audition !== this.audition) return;
    const first = recording.cues.find((cue) => cue.op === PLAY)?.t ?? 0;
    const from = audition.loops && this.playing ? this.position : Math.max(first - LEAD_IN, 0);
    this.audio = recording;
    this.start(from, Infinity, audition.loops);
    this.draw(audition.title, recording);
  }

  /** @param {string} title @param {Recording} recording */
  draw(title, recording) {
    Object.assign(this, { audio: recording, meters: recording.meters, meterSeconds: recording.meter_seconds });
    this.timeline.clear(0, recording.seconds);
    this.timeline.addWaveform(recording, WAVEFORM_HEIGHT);
    this.timeline.addSpectrogram(recording, SPECTROGRAM_HEIGHT);
    const plays = recording.cues.filter((cue) => cue.op === PLAY);
    const played = [...new Set(plays.map((cue) => cue.clip.split("/").pop() || `synthesised ${cue.kind}`))];
    const reasons = [
      ...new Set(
        recording.cues.filter((cue) => cue.op === DROP).map((cue) => `Not played: ${recording.advice[cue.why]}.`),
      ),
    ];
    const heard = plays.length > 0 ? `${counted(plays.length, "sound")}: ${played.join(", ")}.` : "Nothing sounded.";
    this.describe(title + (this.hearsSaved ? ", as saved" : ""), [heard, ...reasons, ...recording.warnings].join(" "));
  }

  /** @param {string} title @param {string} details */
  describe(title, details) {
    byId("heard").textContent = title;
    byId("heard-details").textContent = byId("heard-details").title = details;
  }

  /**
   * Plays a file as it is, without the engine.
   * @param {string} file @param {Samples} audio @param {number} from @param {number} to
   */
  playClip(file, audio, from, to) {
    Object.assign(this, { audition: undefined, audio, meters: [] });
    this.start(from, to);
    this.timeline.clear(from, Math.min(to, audio.samples.length / audio.channels / audio.rate));
    this.timeline.addWaveform(audio, WAVEFORM_HEIGHT + SPECTROGRAM_HEIGHT);
    this.describe(file, "This is the file itself, without the bank's settings.");
  }

  /** @param {Samples} audio */
  sourceFor({ samples, channels, rate }) {
    const buffer = this.context.createBuffer(channels, Math.max(samples.length / channels, 1), rate);
    for (let channel = 0; channel < channels; channel++) {
      const plane = buffer.getChannelData(channel);
      for (let frame = 0; frame < plane.length; frame++) plane[frame] = samples[frame * channels + channel] ?? 0;
    }
    // A browser keeps audio off until the page has been used.
    this.context.resume();
    return new AudioBufferSourceNode(this.context, { buffer });
  }

  /** @param {number} from @param {number} to */
  start(from, to, loop = false) {
    if (!this.audio) return;
    this.stop();
    const source = Object.assign(this.sourceFor(this.audio), { loop });
    const playing = { source, gain: this.context.createGain(), zero: this.context.currentTime - from };
    source.connect(playing.gain).connect(this.context.destination);
    source.onended = () => this.playing === playing && (this.playing = undefined);
    source.start(0, from, to < Infinity ? to - from : undefined);
    this.playing = playing;
    const animate = () => {
      this.timeline.movePlayhead(this.playing ? this.position : -1);
      if (this.playing === playing) requestAnimationFrame(animate);
    };
    requestAnimationFrame(animate);
  }

  stop() {
    const now = this.context.currentTime;
    this.playing?.gain.gain.setTargetAtTime(0, now, FADE / 3);
    this.playing?.source.stop(now + 2 * FADE);
    this.playing = undefined;
  }

  /** The seconds into the audio that are being played. */
  get position() {
    return this.playing
      ? (this.context.currentTime - this.playing.zero) % (this.playing.source.buffer?.duration ?? 1)
      : 0;
  }

  /**
   * A bus's peak at this moment. The master's path is "".
   * @param {string} bus
   */
  levelOf(bus) {
    if (bus === "" && this.playing && this.audio) {
      const { samples, rate, channels } = this.audio;
      const [from, to] = [this.position, this.position + this.meterSeconds].map(
        (time) => Math.floor(time * rate) * channels,
      );
      return samples.subarray(from, to).reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
    }
    const peaks = this.meters.find((meter) => meter.bus === bus)?.peaks;
    return this.playing ? (peaks?.[Math.floor(this.position / this.meterSeconds)] ?? 0) : 0;
  }
}

export const meteredBuses = () => draft.contents.buses.filter(Boolean);

/** @param {string} text @param {Act[]} acts */
export const excerptFor = (text, acts) =>
  excerpt(
    text,
    acts.flatMap((act) => [act.surface ?? "", act.other ?? ""]),
    draft.builtIn,
  );

export const player = new Player();
