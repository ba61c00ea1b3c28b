// A short tune for each verdict.

import { recall, remember } from "../memory.js";

const TUNES_HZ = { set: [523, 659, 784], "not a set": [247, 185], unsure: [392, 392] };
const NOTE_SECONDS = 0.13;
const MAX_LATE_MS = 1000; // a tune that had to wait longer than this would be taken for a new call
let wanted = recall("sound", false);
let audio;

export const soundOn = () => wanted;

export function switchSound(on) {
  remember("sound", (wanted = on));
  // On an iPhone the default kind of sound obeys the silent switch, and "playback" does not.
  if (navigator.audioSession && !on) navigator.audioSession.type = "auto";
  wakeSound();
}

/** Browsers allow sound only after a tap, and take it away again for a call or an alarm. */
export function wakeSound() {
  if (!wanted) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  if (!audio || audio.state === "closed") audio = new AudioContext();
  if (audio.state !== "running") return audio.resume().catch(() => {});
}

export async function chime(verdict) {
  const asked = performance.now();
  await wakeSound();
  if (!wanted || performance.now() - asked > MAX_LATE_MS) return;
  TUNES_HZ[verdict].forEach((frequency, k) => {
    const start = audio.currentTime + k * NOTE_SECONDS;
    const end = start + 2 * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.3, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(end);
  });
}
