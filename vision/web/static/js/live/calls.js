// One call at a time with its evidence: the one that needs a person, or any that the players step back to.

import { fill, fillIfChanged, h } from "../dom.js";
import { scores } from "../match.js";
import { button } from "../parts/controls.js";
import { announce } from "../parts/notices.js";
import { spoken, verdictPanel } from "../parts/verdict.js";
import { capital, plural } from "../words.js";
import { collect, evidence, proofOf } from "./evidence.js";
import { claimControls } from "./scoring.js";
import { ask, sitting, waiting } from "./sitting.js";
import { chime } from "./sound.js";

const STEADY_MS = 600; // a tap this soon after one call replaced another was meant for the first
const [panel, controls, exhibits, steps] = [h(".stack"), h(".stack"), h(".stack"), h(".stack.stepper")];
export const calls = h(".stack.tight.calls", steps, panel);
let steppedTo = null; // the number of a call
let saving = null;
let steady = true;

/** The claim on show, if any. */
export function shownClaim() {
  const find = (wanted) => sitting.view.claims.find(({ number }) => number === wanted);
  return find(steppedTo) ?? find(sitting.view.shown);
}

/** Only another tab's calls can have come without their verdict. */
export const verdictOf = ({ number, verdict, cards }) =>
  sitting.verdicts[number] ?? {
    verdict,
    cards,
    headline: capital(verdict),
    reasons: [],
    warnings: [],
    features: [],
  };

async function decide(action, { number }, details) {
  if (saving || !steady) return;
  saving = number;
  render();
  await ask(action, { claim: number, ...details });
  [saving, steppedTo] = [null, null];
  if (shownClaim() && shownClaim().number !== number) holdStill();
  render();
}

function holdStill() {
  steady = false;
  setTimeout(() => render((steady = true)), STEADY_MS);
}

function stepTo({ number }) {
  steppedTo = number;
  render();
}

function render() {
  const claim = shownClaim();
  const others = waiting().filter((other) => other !== claim);
  const players = scores.state?.match?.players;
  fillIfChanged(panel, [claim?.number, claim?.withdrawn], () => claim && callPanel(claim));
  fillIfChanged(controls, [claim, players, saving, steady], () => claim && decisions(claim));
  fillIfChanged(steps, [claim?.number, sitting.view.revision], () => stepper(claim, others));
  calls.classList.toggle("asking", waiting().includes(claim));
}

function callPanel(claim) {
  const verdict = verdictOf(claim);
  showEvidence();
  const element = verdictPanel(
    { ...verdict, cards: [], reasons: verdict.reasons.length ? [verdict.reasons.join(" ")] : [] },
    { actions: [controls, exhibits], onClose: () => decide("dismiss", claim) },
  );
  element.classList.toggle("withdrawn", claim.withdrawn);
  return element;
}

/** The reading shows at once, and the pictures when they have come. */
export async function showEvidence() {
  const claim = shownClaim();
  if (!claim) return;
  fill(exhibits, evidence(verdictOf(claim), null));
  const proof = await proofOf(claim.number);
  if (proof && shownClaim()?.number === claim.number) fill(exhibits, evidence(verdictOf(claim), proof));
}

function decisions(claim) {
  const disabled = Boolean(saving) || !steady;
  const legend = saving ? "Saving…" : claim.question;
  const answer = (label, action, look) =>
    button(label, () => decide(action, claim), { look, disabled, "data-key": `${claim.number} ${action}` });
  return [
    claimControls(claim, {
      give: (player) => decide("give", claim, { player }),
      legend,
      disabled,
      extra: claim.state === "waiting" && answer("Dismiss", "dismiss", ".small.quiet"),
    }),
    claim.state === "contested" &&
      h(
        "fieldset",
        h("legend", legend),
        h(
          ".names",
          answer("Take it back", "confirm", ".small.primary"),
          answer("Let it stand", "dismiss", ".small"),
        ),
      ),
  ];
}

function stepper(claim, others) {
  const { claims } = sitting.view;
  if (!claim)
    return (
      claims.length > 0 &&
      button(`Look back at ${plural(claims.length, "call")}`, () => stepTo(claims.at(-1)), {
        look: ".quiet.small",
      })
    );
  const place = claims.indexOf(claim);
  const step = (label, to) => button(label, () => stepTo(to), { look: ".quiet.small", disabled: !to });
  const nextWaiting = others.findLast(({ number }) => number < claim.number) ?? others.at(-1);
  const middle = nextWaiting
    ? button(`${others.length} more waiting`, () => stepTo(nextWaiting), {
        look: ".small",
        "data-key": "waiting",
      })
    : h("p.fine", `Call ${place + 1} of ${claims.length}`);
  return (
    claims.length > 1 &&
    h(".spread", step("Earlier", claims[place - 1]), middle, step("Later", claims[place + 1]))
  );
}

/** The ruling and the names must be in sight, and the cards too if there is room. */
function bringIntoView() {
  for (const part of [exhibits.querySelector(".trio"), panel.querySelector("header"), steps, controls])
    part?.scrollIntoView({ block: "nearest" });
}

function onCall({ detail: claims }) {
  const last = claims.at(-1);
  for (const { number } of claims) collect(number);
  if (!last.picked && waiting().some((claim) => !claims.includes(claim))) holdStill();
  steppedTo = null;
  render();
  showEvidence();
  announce(claims.map((claim) => `${spoken(verdictOf(claim))} ${claim.outcome}`).join(" "));
  chime(last.verdict);
  if (location.hash === "#live") bringIntoView();
}

/** As in the window: a player's number gives the call, and Enter does what is proposed. */
function onKey(event) {
  const claim = calls.offsetParent && shownClaim();
  const typing = event.target.closest(".field, dialog") || event.ctrlKey || event.altKey || event.metaKey;
  if (!claim || typing || event.repeat) return;
  const player = scores.state?.match?.players[Number(event.key) - 1];
  const proposal = claim.proposed || claim.state === "contested";
  if (player && claim.givable) decide("give", claim, { player });
  else if (event.key === "Enter" && proposal && !event.target.closest("button, a, [role=button]"))
    decide("confirm", claim);
}

sitting.addEventListener("change", render);
sitting.addEventListener("call", onCall);
scores.addEventListener("change", render);
addEventListener("keydown", onKey);
render();
