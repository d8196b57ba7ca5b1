// Each sound is a few notes that the phone plays by itself, so none has to be downloaded.
import { isVisible } from "./visibility.js";

const KEY = "sound";
const VOLUME = 0.12;

/** @typedef {[start: number, seconds: number, fromHertz: number, toHertz?: number]} Note */

/** @satisfies {Record<string, {wave: OscillatorType, notes: Note[]}>} */
const SOUNDS = {
  turn: { wave: "sine", notes: [[0, 0.14, 659], [0.13, 0.3, 988]] },
  card: { wave: "triangle", notes: [[0, 0.08, 420, 140]] },
  pair: { wave: "square", notes: [[0, 0.07, 300, 900], [0.08, 0.2, 900, 90]] },
  turning: { wave: "sawtooth", notes: [[0, 0.35, 110, 140], [0.3, 0.55, 140, 62]] },
  helicopter: { wave: "sawtooth", notes: Array.from({ length: 10 }, (_, n) => [n / 11, 0.06, 95, 55]) },
  win: { wave: "triangle", notes: [[0, 0.14, 523], [0.14, 0.14, 659], [0.28, 0.14, 784], [0.42, 0.5, 1047]] },
  loss: { wave: "triangle", notes: [[0, 0.22, 392], [0.22, 0.22, 330], [0.44, 0.5, 262, 240]] },
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | null} */
let audio = null;
let isOn = storage()?.getItem(KEY) !== "off";

export function isSoundOn() {
  return isOn;
}

export function switchSound() {
  isOn = !isOn;
  storage()?.setItem(KEY, isOn ? "on" : "off");
  unlockSound();
  sound("turn");
}

/** Some phones play nothing unless this is done during a tap. */
export function unlockSound() {
  if (isOn) (audio ??= new AudioContext()).resume().catch(() => {});
}

/**
 * @param {Sound} name
 * @param {number} delay In milliseconds.
 */
export function sound(name, delay = 0) {
  if (!audio || !isOn || !isVisible()) return;
  const { wave, notes } = SOUNDS[name];
  for (const [start, seconds, from, to = from] of notes) {
    const begins = audio.currentTime + delay / 1000 + start;
    const tone = new OscillatorNode(audio, { type: wave });
    const loudness = new GainNode(audio);
    tone.frequency.setValueAtTime(from, begins).exponentialRampToValueAtTime(to, begins + seconds);
    loudness.gain.setValueAtTime(VOLUME, begins).linearRampToValueAtTime(0, begins + seconds);
    tone.connect(loudness).connect(audio.destination);
    tone.start(begins);
    tone.stop(begins + seconds);
  }
}

function storage() {
  try {
    return localStorage;
  } catch {
    return null; // a frame may be refused it
  }
}
