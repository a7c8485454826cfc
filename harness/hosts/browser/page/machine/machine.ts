/** Joins a job that runs the PC to the page's screen, speaker and controls. */

import { download, find, onClick } from "../dom";
import { loaded } from "../loading";
import type { Event, Files, Message } from "../python/messages";
import type { Python } from "../python/python";
import { watchGamepads } from "./gamepads";
import { Keyboard } from "./keyboard";
import { isBlack, Screen } from "./screen";
import { Speaker } from "./speaker";
import { watchTouches } from "./touch";

const NOTICE_MILLISECONDS = 2500;
// Each report wakes the worker, which between them reckons by the clock.
const BLOCKS_PER_REPORT = 4;

interface KeyLock {
  keyboard?: { lock(keys: string[]): Promise<void> };
}

export class Machine {
  private readonly cabinet = find("cabinet", HTMLElement);
  private readonly canvas = find("screen", HTMLCanvasElement);
  private readonly notice = find("notice", HTMLElement);
  private readonly screen = new Screen(this.canvas);
  private readonly speaker = new Speaker((on) => this.python.send({ kind: "audible", on }));
  private readonly keyboard: Keyboard;
  private readonly crtButton = onClick("crt", () => this.setCrt(!this.crt));
  private crt = false;
  /** The game draws in the dark at first, which is still loading to those who watch. */
  private lit = false;
  private noticeTimer: number | undefined;

  /** `others` gets the messages that are not for the screen or the speaker. */
  constructor(
    private readonly python: Python,
    private readonly others: (message: Message) => void,
  ) {
    const input = (event: Event) => {
      if (event.kind === "key" && event.down) this.speaker.wake();
      python.send(event);
    };
    const switchFullScreen = () => this.setFullScreen(!document.fullscreenElement);
    python.listener = (message) => this.receive(message);
    this.keyboard = new Keyboard(this.canvas, input, {
      Enter: switchFullScreen,
      NumpadEnter: switchFullScreen,
      KeyC: () => this.setCrt(!this.crt),
      KeyS: async () => download("screenshot.png", (await this.screen.photograph()) ?? ""),
      KeyG: () => this.notify("Only the desktop version records clips"),
      KeyI: () => this.notify("Only the desktop version has the inspector"),
    });
    watchGamepads(input, (text) => this.notify(text));
    watchTouches(this.cabinet, input);
    this.watchPointer();
    onClick("full-screen", switchFullScreen).hidden = !document.fullscreenEnabled;
    addEventListener("pointerup", () => this.speaker.wake());
    this.canvas.addEventListener("blur", () => python.send({ kind: "blur" }));
    document.addEventListener("visibilitychange", () => this.tellOfVisibility());
    document.addEventListener("fullscreenchange", () => this.tellOfFullScreen());
    // A click anywhere on the cabinet leaves the keyboard with the screen.
    this.cabinet.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.focus();
    });
  }

  async run<Value>(job: string, options: object = {}, files: Files = new Map()): Promise<Value> {
    if (navigator.userActivation?.hasBeenActive) this.speaker.wake();
    const begun = () => {
      this.python.send({ kind: "audible", on: this.speaker.audible });
      this.python.send({ kind: "layout", labels: this.keyboard.labels });
      this.setCrt(this.crt);
      this.tellOfVisibility();
      if (document.fullscreenElement) this.tellOfFullScreen();
    };
    try {
      return (await this.python.run<Value>(job, options, files, begun)).value;
    } finally {
      this.canvas.classList.remove("own-pointer");
    }
  }

  focus(): void {
    this.canvas.focus({ preventScroll: true });
  }

  notify(text: string): void {
    this.notice.textContent = text;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => this.notice.replaceChildren(), NOTICE_MILLISECONDS);
  }

  private receive(message: Message): void {
    if (message.kind === "frame") {
      this.screen.show(message);
      this.lit ||= !isBlack(message);
      if (this.lit) loaded();
    } else if (message.kind === "sound") {
      const { block } = message;
      const level = this.speaker.play(message);
      const ranLow = level < 2 * message.count;
      const due = ranLow || block % BLOCKS_PER_REPORT === 1;
      if (due) this.python.send({ kind: "played", block, level });
    } else if (message.kind === "monitor") {
      if (message.name === "crt") this.setCrt(message.on);
      else this.setFullScreen(message.on);
    } else if (message.kind === "mouse in use") {
      this.canvas.classList.add("own-pointer");
    } else if (message.kind === "notice") {
      this.notify(message.text);
    } else {
      this.others(message);
    }
  }

  private watchPointer(): void {
    const { canvas } = this;
    const report = ({ type, pointerId, isPrimary, offsetX, offsetY, buttons }: PointerEvent) => {
      if (!isPrimary) return;
      if (type === "pointerdown") canvas.setPointerCapture(pointerId);
      const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
      this.python.send({ kind: "pointer", x, y, buttons: buttons & 7 });
    };
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, report);
    }
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  private setCrt(on: boolean): void {
    this.crt = this.screen.crt = on;
    this.crtButton.ariaPressed = String(on);
    this.python.send({ kind: "monitor", name: "crt", on });
  }

  /** A browser refuses unless the user has just done something. */
  private async setFullScreen(on: boolean): Promise<void> {
    try {
      if (on) await this.cabinet.requestFullscreen();
      else await document.exitFullscreen();
      this.focus();
      // Where it is allowed, a tap of Esc stays the program's, and a long press leaves.
      if (on) await (navigator as KeyLock).keyboard?.lock(["Escape"]);
    } catch {
      this.tellOfFullScreen();
    }
  }

  private tellOfFullScreen(): void {
    this.python.send({ kind: "monitor", name: "fullscreen", on: !!document.fullscreenElement });
  }

  private tellOfVisibility(): void {
    if (document.hidden) this.python.send({ kind: "blur" });
    this.python.send({ kind: "hidden", on: document.hidden });
  }
}
