// A finished game, and the step of it that is on screen.

/** @import { GameEvent, Step, TurningPoint } from "./frames.js" */

const STEP_MS = 1300;

export class Replay {
  isPlaying = false;
  #timer = 0;
  #show;

  /**
   * @param {Step[]} steps
   * @param {(events: GameEvent[]) => void} show Draws the step, and animates these.
   * @param {string} [title] Of a game that is not the one on screen.
   * @param {TurningPoint | null} [turningPoint] To begin at.
   */
  constructor(steps, show, title, turningPoint) {
    this.title = title;
    this.turningPoint = turningPoint;
    this.at = turningPoint?.step ?? 0;
    this.steps = steps;
    this.#show = show;
  }

  get step() {
    return this.steps[this.at];
  }

  get last() {
    return this.steps.length - 1;
  }

  /** @param {number} at */
  seek(at) {
    this.stop();
    this.#go(at);
  }

  toggle() {
    if (this.isPlaying) return this.seek(this.at);
    this.isPlaying = true;
    this.#timer = setInterval(() => this.#go(this.at + 1), STEP_MS);
    this.#go(this.at === this.last ? 0 : this.at + 1);
  }

  stop() {
    this.isPlaying = false;
    clearInterval(this.#timer);
  }

  /** @param {number} wanted */
  #go(wanted) {
    const from = this.at;
    this.at = Math.max(0, Math.min(wanted, this.last));
    if (this.at === this.last) this.stop();
    this.#show(this.at === from + 1 ? this.step.happenings : []);
  }
}
