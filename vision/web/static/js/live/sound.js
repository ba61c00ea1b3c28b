// A short tune for each verdict.

const TUNES_HZ = { set: [523, 659, 784], "not a set": [247, 185], unsure: [392, 392] };
const NOTE_SECONDS = 0.13;
let audio;

/** Browsers allow sound only after a tap, so this is called from one. */
export function allowSound() {
  audio ??= new AudioContext();
  audio.resume();
}

export function chime(verdict) {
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
