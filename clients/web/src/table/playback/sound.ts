// The table's sounds. They are synthesised, so there is nothing to download.

import type { Event } from "@api/cards_pb";
import { preferences } from "../../preferences";

let audio: AudioContext | undefined;

/** Call it from a tap or a key press, since browsers allow sound to start only then. */
export function allowSound(): void {
  if (!preferences.sound.peek()) return;
  if (audio && audio.state !== "running") void audio.resume();
}

/** Opening the sound device is slow, so it is done before the first tap rather than in it. */
export function prepareSound(): void {
  if (preferences.sound.value) audio ??= new AudioContext();
}

const SOUNDS = {
  card: (context: AudioContext) => rustle(context, 0),
  deal: (context: AudioContext) => {
    for (let card = 0; card < 8; card++) rustle(context, card * 0.07);
  },
  chips: (context: AudioContext) => notes(context, [2600, 3100, 2800], 0.05, 0.06, 0.04),
  turn: (context: AudioContext) => notes(context, [659, 880], 0.11, 0.35, 0.09),
  tick: (context: AudioContext) => notes(context, [1050], 0, 0.06, 0.08),
  chat: (context: AudioContext) => notes(context, [520], 0, 0.15, 0.07),
  end: (context: AudioContext) => notes(context, [523, 659, 784, 1047], 0.11, 0.5, 0.08),
};

export function playSound(name: keyof typeof SOUNDS): void {
  if (audio?.state === "running" && preferences.sound.peek()) SOUNDS[name](audio);
}

export function playSoundOf(event: Event): void {
  if (event.kind === "deal_started") playSound("deal");
  else if (event.kind === "deal_ended") playSound("end");
  else if (event.payments.length) playSound("chips");
  else if (event.movements.length && event.kind !== "scored") playSound("card");
}

/** An output whose volume dies away. Times are in seconds. */
function fading(context: AudioContext, start: number, length: number, volume: number): GainNode {
  const output = context.createGain();
  output.gain.setValueAtTime(volume, start);
  output.gain.exponentialRampToValueAtTime(0.001, start + length);
  output.connect(context.destination);
  return output;
}

function notes(
  context: AudioContext,
  hertz: number[],
  gap: number,
  length: number,
  volume: number,
) {
  for (const [index, frequency] of hertz.entries()) {
    const start = context.currentTime + index * gap;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    note.connect(fading(context, start, length, volume));
    note.start(start);
    note.stop(start + length);
  }
}

function rustle(context: AudioContext, delay: number) {
  const start = context.currentTime + delay;
  const buffer = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency: 2400 });
  noise.connect(filter).connect(fading(context, start, 0.09, 0.25));
  noise.start(start);
}
