// Score: the players' points, the dealer's turn, the record and the end of the match.

import { fill, fillIfChanged, h } from "../dom.js";
import { monitor, renderMonitor, waitingCalls } from "../live/monitor.js";
import { stopIfUnwatched } from "../live/referee.js";
import { withDealt } from "../live/scoring.js";
import { waiting } from "../live/sitting.js";
import { onceButton, undoButton } from "../live/standing.js";
import { act, enter, ongoing, scores, watch } from "../match.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { notice, progress, toast } from "../parts/notices.js";
import { confirmFirst } from "../parts/sheet.js";
import { listed, plural } from "../words.js";
import { entryList, gamesTable } from "./score-entries.js";
import { openMatches } from "./score-matches.js";
import { ruleOptions, setUp } from "./score-setup.js";

const [problem, body] = [h(".stack"), h(".stack")];
const element = h(".stack.score", problem, monitor, body);
let replacing = null; // the state over which the set-up form was opened, while it is open
let unwatch;

function render() {
  const { state, error, lost } = scores;
  fillIfChanged(problem, [error, lost], () => error && !lost && notice("bad", error));
  if (!state) return fillIfChanged(body, error, () => !error && progress("Fetching the score…"));
  if (replacing && ongoing() && progressOf(state) !== progressOf(replacing)) {
    if (state.match.id === replacing.match.id)
      toast(new Error("This match has been played on meanwhile, so it stays."));
    replacing = null;
  }
  if (replacing || !state.match)
    return fillIfChanged(body, ["set-up", state.match?.id], () => [
      setUp(state.match, () => showSetUp(false)),
      pastMatches(),
    ]);
  fillIfChanged(body, { ...state, notice: "" }, () => scoreboard(state));
}

const progressOf = ({ match, last_id }) => `${match.id} ${last_id}`;

function showSetUp(shown) {
  replacing = shown ? scores.state : null;
  render();
}

async function changeOptions(options) {
  if (!(await act("options", { options }))) fill(body, scoreboard(scores.state)); // untick what was refused
}

const pastMatches = () =>
  button("Past matches, export and import", () => openMatches(() => showSetUp(false)), { look: ".quiet" });

function scoreboard({ match }) {
  const endGame = () => act("end game", { match: match.id, game: match.game });
  const ending = match.game < match.players.length ? "End game and pass the deal" : "End the match";
  return [
    h(".spread", heading(match), undoButton()),
    h(
      ".scoreboard",
      h(
        ".stack",
        h(
          "ol.players",
          match.players.map((name) => player(match, name)),
        ),
        waitingCalls,
        !match.over && onceButton(ending, endGame, { "data-key": "end" }),
        match.games.length > 1 && gamesTable(match),
      ),
      h(
        ".stack",
        entryList(match),
        !match.over && h(".panel", h("h2", "Rules"), ruleOptions(match.options, changeOptions)),
        button("New match", () => newMatch(match), { look: match.over ? ".primary" : ".quiet" }),
        pastMatches(),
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

function player(match, name) {
  const note = match.games.length > 1 && !match.over ? `${match.games.at(-1)[name]} this game` : "";
  const award = () => withDealt(name, (fully_dealt) => enter("set", name, { fully_dealt }));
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
    !match.over &&
      h(
        ".row.tools",
        onceButton("False call", () => enter("false call", name), {
          look: ".small.danger.miss",
          "aria-label": `False call by ${name}`,
        }),
        onceButton("Set", award, { look: ".small.primary", symbol: "plus", "aria-label": `Set for ${name}` }),
      ),
  );
}

function newMatch(match) {
  const count = waiting().length;
  const consequence = [
    !match.over &&
      match.entries.length &&
      "It is not finished, and can be taken up again under Past matches.",
    count && `${plural(count, "call")} in it ${count > 1 ? "are" : "is"} still waiting to be scored.`,
  ].filter(Boolean);
  if (consequence.length)
    confirmFirst("Leave this match?", consequence.join(" "), "New match", () => showSetUp(true));
  else showSetUp(true);
}

scores.addEventListener("change", render);

export const score = {
  element,
  enter() {
    render();
    renderMonitor();
    unwatch = watch();
  },
  leave() {
    unwatch();
    stopIfUnwatched();
  },
};
