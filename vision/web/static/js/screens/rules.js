// The rules, with examples that the engine has judged, and the printable deck.

import { about } from "../about.js";
import { fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { segments } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { verdictPanel } from "../parts/verdict.js";

const PLAY = [
  "Deal twelve cards face up. There are no turns: everyone looks at once.",
  "Call “Set!” and take your three cards. A set wins a point. A false call costs one, and the cards go back.",
  "Refill the table to twelve. While it holds no set, add three more.",
  "The game ends when the deck is out and no set is left. Everyone deals once, and the highest total wins.",
];
const element = h(".stack");
const deck = h("section.panel");

function renderDeck() {
  const choice = recall("deck", {
    cards: "all",
    paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
  });
  const choose = (legend, key, options) =>
    segments(legend, options, choice[key], (value) => {
      remember("deck", { ...choice, [key]: value });
      renderDeck();
    });
  fill(
    deck,
    h("h2", "Print a deck"),
    h("p.muted", "Real-size cards with cut marks. Print at 100% on the stiffest paper you have."),
    choose("Cards", "cards", [
      ["all", "All 81"],
      ["beginners", "Beginners’ 27"],
    ]),
    choose("Paper", "paper", [
      ["a4", "A4"],
      ["letter", "Letter"],
    ]),
    h(
      "a.button.primary",
      { href: `api/decks/${choice.cards}-${choice.paper}.pdf`, download: "deck.pdf" },
      icon("download"),
      "Download the PDF",
    ),
  );
}

function enter() {
  renderDeck();
  fill(
    element,
    h("h1", "What makes a set?"),
    h(
      "p.prose",
      "Every card has four features: count, colour, fill and shape. Three cards make a set when each feature, taken alone, is ",
      h("b", "all the same"),
      " or ",
      h("b", "all different"),
      ". If you can say “two are … and one is …”, it is not a set.",
    ),
    h(
      ".columns",
      about.examples.map((example) => verdictPanel(example)),
    ),
    h(
      ".columns",
      h(
        "section.panel",
        h("h2", "How a game goes"),
        h(
          "ol.steps",
          PLAY.map((step) => h("li", step)),
        ),
        h("p.fine", "Beginners play with the 27 cards of one colour, and nine on the table."),
      ),
      deck,
    ),
    h(
      "p.fine",
      "SET is its publisher’s game and trademark. setfinder is unofficial, and its card artwork is its own.",
    ),
    about.standalone &&
      h("p.fine", "Your pictures stay on this device. ", h("a", { href: "licences.txt" }, "Licences")),
  );
}

export const rules = { element, enter };
