/** What the page has to say. Each tone has a sign as well as a colour. */

import { capitalised, element, make } from "./dom";
import type { Fault } from "./protocol";

export type Tone = "plain" | "good" | "bad" | "hint";

/** A message is cut here, since it may quote whatever was pasted. */
const MAX_LENGTH = 2000;

const paragraph = (text: string): HTMLElement =>
  make("p", { textContent: text.slice(0, MAX_LENGTH) });

/** Scrolls to a message's first line and no further, so that the board stays in sight. */
const reveal = (message: HTMLElement): void =>
  message.firstElementChild?.scrollIntoView({ block: "nearest" });

export function say(tone: Tone, ...sentences: string[]): void {
  element("status").dataset.tone = tone;
  element("status").replaceChildren(...sentences.map(paragraph));
  if (tone !== "plain") reveal(element("status"));
}

export function sayMore(...sentences: string[]): void {
  element("status").append(...sentences.map(paragraph));
}

/** Shows a fault in the open dialog if it has a place for one, and otherwise beside the board. */
export function sayFault({ message, excerpt, place }: Fault): void {
  const sentence = place
    ? `Line ${place[0]}, column ${place[1]}: ${message}`
    : capitalised(message);
  const shown = [paragraph(sentence)];
  if (excerpt) shown.push(make("pre", { textContent: excerpt, tabIndex: 0 }));
  const target = document.querySelector<HTMLElement>("dialog[open] .message") ?? element("status");
  target.dataset.tone = "bad";
  target.replaceChildren(...shown);
  reveal(target);
}
