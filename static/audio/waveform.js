// A sound's loudness over time, with stretches of it marked.

const RATE = 8000;

export class Waveform {
  seconds = 0;
  #peaks = [];

  constructor(canvas) {
    this.canvas = canvas;
  }

  /** Rejects if this browser cannot decode the sound. */
  async load(blob) {
    const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await blob.arrayBuffer());
    const samples = sound.getChannelData(0);
    const step = samples.length / this.canvas.width;
    const peak = (x) => samples.subarray(x * step, (x + 1) * step + 1).reduce((most, each) => Math.max(most, Math.abs(each)), 0);
    const peaks = Array.from({ length: this.canvas.width }, (_, x) => peak(x));
    const loudest = Math.max(...peaks, 0.01);
    this.#peaks = peaks.map((each) => each / loudest);
    this.seconds = sound.duration;
  }

  secondAt({ clientX }) {
    const { left, width } = this.canvas.getBoundingClientRect();
    return Math.min(Math.max((clientX - left) / width, 0), 1) * this.seconds;
  }

  /** Each stretch has a `start` and a `duration`. Many are often alike, so each is drawn once. */
  draw(stretches, current, playhead) {
    const { width, height } = this.canvas;
    const context = this.canvas.getContext("2d");
    const scale = width / this.seconds;
    const shade = ({ start, duration }, alpha) => {
      context.globalAlpha = alpha;
      context.fillRect(start * scale, 0, duration * scale, height);
    };
    context.clearRect(0, 0, width, height);
    context.fillStyle = getComputedStyle(this.canvas).color;
    for (const each of new Map(stretches.map((one) => [`${one.start} ${one.duration}`, one])).values()) shade(each, 0.1);
    if (current) shade(current, 0.25);
    context.globalAlpha = 1;
    for (const [x, peak] of this.#peaks.entries()) context.fillRect(x, ((1 - peak) * height) / 2, 1, Math.max(peak * height, 1));
    context.fillStyle = "#e0475f";
    context.fillRect(playhead * scale, 0, 3, height);
  }
}
