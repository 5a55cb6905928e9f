/** Solving, checking, and hints in three stages. An answer is shown, and is no move. */

import { button, capitalised, onClick } from "./dom";
import { advance, board, onChange, scene } from "./game";
import type { Answer, Question } from "./protocol";
import { say, sayMore } from "./status";
import { kit, run, search } from "./tasks";

/** What the board shows beside the position. */
type Shown = { is: "position" | "solution" | "nudge" } | { is: "step"; next: string };

let shown: Shown = { is: "position" };

function setShown(next: Shown): void {
  shown = next;
  const hint = { position: "Hint", solution: "Hint", nudge: "Show step", step: "Apply step" };
  button("hint").textContent = hint[next.is];
  button("solve").textContent = next.is === "solution" ? "Hide" : "Solve";
}

const ask = (question: Question): Promise<Answer> =>
  kit.call("ask", { position: scene().position, question });

async function showAnswer(question: Question): Promise<Answer> {
  const answer = await ask(question);
  board.show(answer.scene);
  setShown({ is: "position" });
  return answer;
}

/** Adds the grade to what has been said. */
export async function sayGrade(): Promise<void> {
  const { status, sentences } = await ask("rate");
  if (status === "rated") sayMore(...sentences);
}

async function solve(): Promise<void> {
  if (shown.is === "solution") return advance(scene());
  const answer = await showAnswer("solve");
  if (answer.status !== "solved") return say("bad", ...answer.sentences);
  setShown({ is: "solution" });
  // A browser's clock is coarse, and reads zero for most puzzles.
  const time = answer.time
    ? `Solved in ${answer.time}.`
    : "Solved too quickly for the browser to time.";
  say("good", time, ...answer.sentences);
  const proof = answer.unique === null ? await ask("prove") : answer;
  if (proof !== answer) say("good", time, ...proof.sentences);
  if (proof.unique) await sayGrade();
}

async function check(): Promise<void> {
  const { status, sentences } = await showAnswer("check");
  if (status === "incomplete") say("good", "No mistake was found so far.");
  else say(status === "valid" ? "good" : "bad", ...sentences);
}

async function hint(): Promise<void> {
  if (shown.is === "step") return advance(await kit.call("show", { position: shown.next }));
  const { status, sentences, technique, next } = await showAnswer(
    shown.is === "nudge" ? "hint" : "nudge",
  );
  if (status !== "explained") return say("bad", ...sentences);
  if (sentences.length === 0) return say("good", "There is no step left to take.");
  setShown(next ? { is: "step", next } : { is: "nudge" });
  say("hint", ...(technique ? [capitalised(technique)] : []), ...sentences);
}

export function startHelp(): void {
  onChange(() => setShown({ is: "position" }));
  onClick("solve", () => search("Solving", solve));
  onClick("check", () => search("Checking", check));
  onClick("hint", () => run("Looking for a step", hint));
}
