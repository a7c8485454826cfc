/** All that passes between the page and Python. The other end is harness/hosts/browser/link.py. */

export type Bytes = Uint8Array<ArrayBuffer>;
export type Files = Map<string, Bytes>;
export type Knob = "crt" | "fullscreen";

/** To a job that is running. */
export type Event =
  | { kind: "key"; source: string; code: string; down: boolean }
  | { kind: "pointer"; x: number; y: number; buttons: number }
  | { kind: "layout"; labels: Record<string, string> }
  | { kind: "played"; block: number; level: number }
  | { kind: "monitor"; name: Knob; on: boolean }
  | { kind: "audible" | "hidden"; on: boolean }
  | { kind: "blur" | "stop" }
  | { kind: "reply"; value?: unknown; error?: string };

export type FileRequest = { kind: "file" } & (
  | { action: "lock" | "unlock" }
  | { action: "read"; name: string; count: number }
  | { action: "names" | "delete"; name: string }
  | { action: "write" | "append"; name: string; data: Bytes }
  | { action: "rename"; name: string; to: string }
);

/** Silence has no data. */
export type Sound = { kind: "sound"; block: number; count: number; drop: boolean; data?: Bytes };
/** Red, green and blue for each pixel; or an index for each, and then the palette. */
export type Frame = { kind: "frame"; width: number; height: number; indexed: boolean; data: Bytes };

/** From Python. A user's script can forge any of them. */
export type Message =
  | Frame
  | Sound
  | FileRequest
  | { kind: "monitor"; name: Knob; on: boolean }
  | { kind: "notice" | "output" | "failed" | "crashed"; text: string }
  | { kind: "done"; value: unknown; data?: Bytes }
  | { kind: "abandoned" | "mouse in use" };

/** What the worker is told. Jobs are numbered, so that one never gets another's events. */
export type Order =
  | { kind: "boot"; module: string; code: Bytes; wasm: Bytes; archives: Bytes[] }
  | { kind: "job"; job: number; name: string; options: string; files: Files }
  | { kind: "event"; job: number; event: Event };

export type Posted = Extract<Order, { kind: "event" }>;
