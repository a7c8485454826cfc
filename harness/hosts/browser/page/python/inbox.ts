/** The worker's two ways to wait: by suspending WebAssembly, or by blocking on shared memory. */

import type { Mailbox } from "./mailbox";
import type { Posted } from "./messages";

// A timer that is set from a timer lasts this many milliseconds at least.
const SHORTEST_NESTED_TIMER = 4;

/** A wait gives the running job's events as a JSON list: at once, or as a promise. */
export class Inbox {
  job = 0;
  private arrived: Posted[] = [];
  private wake: (() => void) | undefined;
  private readonly turn = new MessageChannel();

  constructor(private readonly mailbox: Mailbox | undefined) {}

  put(posted: Posted): void {
    this.arrived.push(posted);
    this.wake?.();
  }

  sleep(milliseconds: number): string | Promise<string> {
    if (this.mailbox) {
      this.mailbox.sleep(milliseconds);
      return this.take();
    }
    return new Promise((resolve) => {
      const done = () => resolve(this.take());
      if (milliseconds > SHORTEST_NESTED_TIMER) {
        setTimeout(done, milliseconds);
      } else if (milliseconds >= 1) {
        setTimeout(() => this.soon(done), milliseconds);
      } else {
        this.soon(done);
      }
    });
  }

  receive(): string | Promise<string> {
    if (this.mailbox) {
      this.mailbox.wait();
      return this.take();
    }
    if (this.arrived.length) return this.take();
    return new Promise((resolve) => {
      this.wake = () => resolve(this.take());
    });
  }

  /** After the messages that wait, and outside any timer. */
  private soon(action: () => void): void {
    this.turn.port1.onmessage = action;
    this.turn.port2.postMessage(0);
  }

  private take(): string {
    const posted = this.mailbox?.take() ?? this.arrived;
    this.arrived = [];
    this.wake = undefined;
    return JSON.stringify(posted.filter(({ job }) => job === this.job).map(({ event }) => event));
  }
}
