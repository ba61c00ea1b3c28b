// The Live screen's tray, its new game and its settings.

import { h } from "../dom.js";
import { ongoing, scores } from "../match.js";
import { button, checkbox } from "../parts/controls.js";
import { announce } from "../parts/notices.js";
import { confirmFirst } from "../parts/sheet.js";
import { listed } from "../words.js";
import { showEvidence } from "./calls.js";
import { deletePictures } from "./evidence.js";
import { area, chooseDeck, referee, stop, switchCamera } from "./referee.js";
import { ask, sitting } from "./sitting.js";
import { soundOn, switchSound } from "./sound.js";

export function tray(onChange) {
  const tool = (label, symbol, action, pressed) =>
    button(label, () => onChange(action()), { symbol, "aria-pressed": pressed });
  return h(
    ".tray",
    tool("Area", "crop", () => (area.editing = !area.editing), area.editing),
    tool("Sound", "sound", () => switchSound(!soundOn()), soundOn()),
    referee.otherCamera && tool("Switch", "swap", switchCamera),
    tool("New game", "card", askForNewGame),
    tool("Stop", "stop", () => stop()),
  );
}

function askForNewGame() {
  const match = scores.state?.match;
  let [scored, small] = [Boolean(ongoing()), referee.beginners];
  const begin = () => {
    chooseDeck(small);
    ask("new game", scored && { match: match.id, played: match.game - (match.over ? 0 : 1) });
  };
  const choices = !scored && [
    checkbox("Beginners’ game: 27 cards of one colour", small, (value) => (small = value)),
    match &&
      checkbox(`Keep score in a new match of ${listed(match.players)}`, false, (value) => (scored = value)),
  ];
  const score = match?.game < match?.players.length ? "the deal passes" : "the match ends";
  const consequence = `The count starts again from the cards on the table.${scored ? ` If anything has been called in this game, ${score}.` : ""}`;
  confirmFirst("Start a new game?", consequence, "New game", begin, choices);
}

export const handsFree = () =>
  h(
    "div",
    checkbox("Hands-free", sitting.view.hands_free, (hands_free) => ask("choose", { hands_free })),
    h(
      "p.fine",
      "Once you have given a player a call, sets taken from their side score by themselves. Penalties always wait for you.",
    ),
  );

export function pictureTools() {
  const remove = async () => {
    await deletePictures();
    showEvidence();
    announce("The pictures are deleted.");
  };
  const confirm = () =>
    confirmFirst(
      "Delete the pictures of all calls?",
      "They are kept on this device only. The calls and the score stay.",
      "Delete",
      remove,
    );
  return button("Delete the pictures of calls", confirm, { look: ".quiet.small" });
}
