// Giving a verdict to a player, wherever it is shown.

import { post } from "../api.js";
import { fillIfChanged, h } from "../dom.js";
import { act, ongoing, refresh, scores } from "../match.js";
import { button } from "../parts/controls.js";
import { announce, toast } from "../parts/notices.js";
import { openSheet } from "../parts/sheet.js";

/** What has become of a claim, and the buttons that change it. `id` tells one claim's from the next's. */
export function claimControls(claim, id, { give, legend = claim.question, disabled }) {
  const name = (player) =>
    button(h("bdi", player), () => give(player), {
      look: player === claim.proposed ? ".small.primary" : ".small",
      "data-key": `${id} ${player}`,
      disabled,
    });
  const takeBack = () => act("remove", { match: claim.match, entry: claim.entry });
  const undoable = claim.state === "scored" && claim.entry > 0 && !claim.lapsed;
  return [
    claim.outcome &&
      h(
        ".spread",
        h("p.outcome", { role: "status" }, claim.outcome),
        undoable &&
          button("Take back", takeBack, { look: ".small", symbol: "undo", "data-key": `${id} back` }),
      ),
    claim.givable &&
      h("fieldset", h("legend", legend), h(".names", (scores.state?.match?.players ?? []).map(name))),
  ];
}

/** Calls `then` with whether the table was fully dealt, asking only where the house rule depends on it. */
export function withDealt(player, then) {
  if (player !== scores.state.must_wait) return then(true);
  const answer = (label, dealt, look) => button(label, () => then(dealt, close()), { look });
  const close = openSheet(
    "Was the table fully dealt?",
    h("p.muted", "By your house rule, the dealer has to finish dealing before calling."),
    h(".row.fill", answer("No", false, ""), answer("Yes", true, ".primary")),
  );
}

const panels = new WeakMap(); // by verdict, so that drawing a screen again asks nothing again

/** For `verdictPanel`'s actions: an element that scores the verdict, and is empty while no match is on. */
export function scoring(verdict) {
  if (!panels.has(verdict))
    panels.set(verdict, verdict.cards.length === 3 ? scoringPanel(verdict) : h(".stack"));
  return panels.get(verdict);
}

function scoringPanel({ verdict, cards }) {
  const element = h(".stack.scoring");
  let game = null; // the one in which the verdict was first shown
  let turn = 0;
  const show = (claim, disabled) =>
    fillIfChanged(element, [claim, disabled], () =>
      claimControls(claim, "verdict", { give: (player) => give(claim, player), disabled }),
    );

  async function update(details) {
    game ??= ongoing() && { match: ongoing().id, game: ongoing().game };
    if (!game) return;
    const mine = ++turn;
    const { said, claim } = await post("claim", { verdict, cards, ...game, ...details });
    if (said) announce(said);
    if (mine === turn) show(claim, false);
  }

  function give(claim, player) {
    const send = async (fully_dealt) => {
      show(claim, true);
      await update({ player, fully_dealt }).catch((error) => show(claim, false, toast(error)));
      refresh();
    };
    return verdict === "not a set" ? send(true) : withDealt(player, send);
  }

  element.addEventListener("rescore", () => update().catch(() => {}));
  refresh();
  return element;
}

scores.addEventListener("change", () => {
  for (const element of document.querySelectorAll(".scoring")) element.dispatchEvent(new Event("rescore"));
});
