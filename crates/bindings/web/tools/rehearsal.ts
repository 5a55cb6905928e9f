/** What people do on the page, the most common first. */

import type { Calls, Move, Question, Scene } from "../page/protocol";

export type Call = <Name extends keyof Calls>(
  name: Name,
  request: Calls[Name][0],
  text?: string,
) => Calls[Name][1];

/** Larger samples call little else, and would slow the build. */
const MAX_SIDE = 25;

const LINE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/** The line in other forms, with a clash, with a wrong given, with too few givens, and unreadable. */
const PASTED = [
  LINE,
  LINE.replaceAll(".", "0"),
  LINE.replace(/.{9}/g, "$&\n"),
  LINE.replace(/./g, "$& ").replace(/.{18}/g, "$&\n"),
  LINE.replace(/(...)(...)(...)/g, "$1|$2|$3\r\n").replace(/(.*\r\n){3}/g, "$&---+---+---\r\n"),
  `${LINE}\n${LINE}\n`,
  `https://example.org/?s=${LINE}`,
  `88${LINE.slice(2)}`,
  `82${LINE.slice(2)}`,
  `.${LINE.slice(1)}`,
  LINE.slice(1),
  `?!${LINE}`,
];

/** Makes the calls of each stage, and then yields its name. */
export function* rehearsal(call: Call, samples: Record<string, string>): Generator<string> {
  const open = ([name, text]: [string, string]): Scene[] => {
    const { scene } = call("open", { name, kind: "", index: 0 }, text);
    return scene && scene.rows <= MAX_SIDE ? [scene] : [];
  };
  const ask = (scenes: Scene[], ...questions: Question[]): void => {
    for (const { position } of scenes) {
      for (const question of questions) call("ask", { position, question });
    }
  };
  /** Plays on the first empty cell. A move that is refused leaves the board as it was. */
  const play = (scene: Scene, change: Move): Scene => {
    const cell = Math.max(
      0,
      scene.descriptions.findIndex((it) => it.startsWith("empty")),
    );
    return { ...scene, ...call("play", { position: scene.position, cells: [cell], change }) };
  };

  const { kinds, grades } = call("catalogue", {});
  const pasted = PASTED.flatMap((text) => open(["", text]));
  const scenes = [...Object.entries(samples).flatMap(open), ...pasted];
  // Without its name, a file's format has to be guessed.
  for (const text of Object.values(samples)) open(["", text]);
  const empty = call("empty", { kind: "sudoku", size: "" });
  for (const { position } of scenes) call("show", { position });
  ask([...scenes, play(empty, { give: "1" })], "solve", "rate");
  yield "solving and grading";

  const games = scenes.flatMap((scene) => [
    play(scene, { enter: "1" }),
    play(scene, { mark: "2" }),
  ]);
  for (const { position } of games) call("link", { position });
  for (const change of [{ enter: "" }, "fillMarks", "restart"] as const) play(empty, change);
  ask([...scenes, ...games], "check");
  yield "playing";

  ask(scenes, "nudge", "hint");
  yield "hints";

  for (const grade of grades) call("generate", { kind: "sudoku", size: "", grade, seed: 1 });
  yield "generating Sudoku";

  for (const { position } of scenes) {
    for (const format of ["svg", "toml"] as const) {
      call("write", { name: "", kind: "", solves: false, format, paper: "a4" }, position);
    }
  }
  yield "saving";

  for (const { name } of kinds) {
    call("generate", { kind: name, size: "", grade: "easy", seed: 1 });
    yield `generating ${name}`;
  }
}
