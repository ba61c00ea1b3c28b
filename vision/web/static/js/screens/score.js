// Score: the players' points, the dealer's turn and the end of the match.

import { fill, fillIfChanged, h } from "../dom.js";
import { act, scores, watch } from "../match.js";
import { button, confirmFirst, openSheet } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { announce, notice, progress } from "../parts/notices.js";
import { listed, plural } from "../words.js";
import { ruleOptions, setUp } from "./score-setup.js";

const [problem, body] = [h(".stack"), h(".stack")];
const element = h(".stack", problem, body);
let settingUp = false;
let unwatch;

function render() {
  const { state, error } = scores;
  fillIfChanged(problem, error, () => error && notice("bad", error));
  if (!state) return fillIfChanged(body, error, () => !error && progress("Fetching the score…"));
  if (settingUp || !state.match)
    return fillIfChanged(body, "set-up", () => setUp(state.match, () => showSetUp(false)));
  fillIfChanged(body, state, () => scoreboard(state));
}

function showSetUp(shown) {
  settingUp = shown;
  render();
}

async function change(action, details) {
  if (await act(action, details)) announce(action === "undo" ? "Undone." : scores.state.last);
}

async function changeOptions(options) {
  if (!(await act("options", { options }))) fill(body, scoreboard(scores.state)); // untick what was refused
}

function scoreboard({ match, last, must_wait }) {
  const undo = button("Undo", () => change("undo"), { look: ".small", symbol: "undo", disabled: !last });
  return [
    h(".spread", heading(match), undo),
    h(
      ".split",
      h(
        ".stack",
        h(
          "ol.players",
          match.players.map((name) => player(match, name, must_wait)),
        ),
        last && h("p.fine.last", `Last: ${last}`),
      ),
      h(
        ".stack",
        !match.over &&
          button(
            match.game < match.players.length ? "End game and pass the deal" : "End the match",
            () => change("end game"),
            { "data-key": "end" },
          ),
        match.games.length > 1 && gamesTable(match),
        !match.over && h(".panel", h("h2", "Rules"), ruleOptions(match.options, changeOptions)),
        button("New match", () => newMatch(match), { look: match.over ? ".primary" : ".quiet" }),
      ),
    ),
  ];
}

function heading(match) {
  if (!match.over)
    return h(
      ".title",
      h("h1", `Game ${match.game} of ${match.players.length}`),
      h("p.muted", h("bdi", match.dealer), " deals"),
    );
  return h(
    ".title",
    h("h1", `${listed(match.winners)} ${match.winners.length > 1 ? "tie" : "wins"}`),
    h("p.muted", "The match is over"),
  );
}

function player(match, name, mustWait) {
  const note = match.games.length > 1 && !match.over ? `${match.games.at(-1)[name]} this game` : "";
  const award = () => (name === mustWait ? askIfDealt(name) : change("set", { player: name }));
  return h(
    "li.player",
    { class: match.winners.includes(name) && "winner" },
    h("b.points", { role: "img", "aria-label": plural(match.totals[name], "point") }, match.totals[name]),
    h(
      ".title",
      h("h2", h("bdi", name)),
      h("p.fine", name === match.dealer && h("span.tag", "Dealer"), h("span.note", note)),
    ),
    match.winners.includes(name) && h("span.row", icon("trophy"), "Winner"),
    !match.over && [
      button("False call", () => change("false call", { player: name }), {
        look: ".small.danger.miss",
        "aria-label": `False call by ${name}`,
      }),
      button("Set", award, { look: ".small.primary", symbol: "plus", "aria-label": `Set for ${name}` }),
    ],
  );
}

function askIfDealt(name) {
  const answer = (label, fully_dealt, look) => {
    const send = () => {
      close();
      change("set", { player: name, fully_dealt });
    };
    return button(label, send, { look });
  };
  const close = openSheet(
    "Was the table fully dealt?",
    h("p.muted", "By your house rule, the dealer has to finish dealing before calling."),
    h(".row.fill", answer("No", false, ""), answer("Yes", true, ".primary")),
  );
}

function gamesTable({ players, games }) {
  const row = (name) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      games.map((game) => h("td", game[name])),
    );
  const head = h(
    "tr",
    h("th", { scope: "col" }, "Game"),
    games.map((_, k) => h("th", { scope: "col" }, k + 1)),
  );
  return h(
    ".panel",
    h("table.games", { "aria-label": "Points by game" }, h("thead", head), h("tbody", players.map(row))),
  );
}

function newMatch(match) {
  if (match.over || !match.entries.length) showSetUp(true);
  else
    confirmFirst(
      "Leave this match?",
      "It is not finished. A new one takes its place on every phone.",
      "New match",
      () => showSetUp(true),
    );
}

scores.addEventListener("change", render);

export const score = {
  element,
  enter() {
    render();
    unwatch = watch();
  },
  leave: () => unwatch(),
};
