/** Playing the sound effects that vp synthesises. None is fetched until the player acts. */

import { preferences } from "./game.js";
import { fetchSound } from "./transport.js";

const COMMON = ["deal", "hold", "release", "draw", "loss", "even", "small"];
const LATEST_MS = 600;

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, Promise<AudioBuffer>>} */
const effects = new Map();

/** Call this from a tap or a key press: browsers allow sound to start at no other time. */
export function wakeSound() {
  if (!preferences().sound) return;
  if (!context) {
    // Otherwise an iPhone's silent switch mutes the game, though its own speaker shows as on.
    if ("audioSession" in navigator)
      Object.assign(navigator.audioSession ?? {}, { type: "playback" });
    context = new AudioContext();
    preload(context);
  }
  if (context.state !== "running") context.resume();
}

/** @param {string} name */
export async function playSound(name) {
  if (!preferences().sound || !context) return;
  const asked = performance.now();
  const buffer = await load(context, name).catch(() => null);
  if (!buffer || performance.now() - asked > LATEST_MS) return;
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start();
}

/** @param {AudioContext} audio */
async function preload(audio) {
  // One at a time, which leaves the browser's few connections free for play.
  for (const name of COMMON) await load(audio, name).catch(() => null);
}

/**
 * @param {AudioContext} audio
 * @param {string} name
 */
function load(audio, name) {
  let effect = effects.get(name);
  if (!effect) {
    effect = fetchSound(name).then((bytes) => audio.decodeAudioData(bytes));
    effect.catch(() => effects.delete(name));
    effects.set(name, effect);
  }
  return effect;
}
