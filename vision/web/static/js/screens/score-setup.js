// Setting up a match: who plays, and under which rules.

import { about } from "../about.js";
import { fill, h } from "../dom.js";
import { act } from "../match.js";
import { button, checkbox, segments } from "../parts/controls.js";
import { recall, remember } from "../memory.js";

const PENALTIES = [
  ["point", "A point"],
  ["set", "A set won"],
  ["none", "Nothing"],
];

export const ruleOptions = (options, onChange) => [
  segments("A false call costs", PENALTIES, options.penalty, (penalty) => onChange({ ...options, penalty })),
  h(
    "div",
    checkbox("The dealer may not call until the table is fully dealt", options.dealer_waits, (dealer_waits) =>
      onChange({ ...options, dealer_waits }),
    ),
    checkbox("Beginners’ game: 27 cards of one colour", options.beginners, (beginners) =>
      onChange({ ...options, beginners }),
    ),
  ),
];

/** The form, filled in from a draft or else from the `previous` match. */
export function setUp(previous, onDone) {
  const names = recall("players", null) ?? [...(previous?.players ?? ["", ""])];
  let options = previous?.options ?? about.match.options;
  const [list, rules] = [h(".stack"), h(".panel")];

  const edit = (...splice) => {
    names.splice(...splice);
    remember("players", names);
  };
  const field = (name, k) =>
    h(
      ".row.tools",
      h("input.field", {
        value: name,
        placeholder: `Player ${k + 1}`,
        "aria-label": `Player ${k + 1}`,
        maxlength: about.match.max_name_length,
        autocomplete: "off",
        autocapitalize: "words",
        oninput: (event) => edit(k, 1, event.target.value),
      }),
      names.length > 1 &&
        button("", () => remove(k), {
          look: ".quiet.small",
          symbol: "close",
          "aria-label": `Remove player ${k + 1}`,
        }),
    );
  const remove = (k) => {
    edit(k, 1);
    renderNames();
  };
  const add = () => {
    edit(names.length, 0, "");
    renderNames();
    [...list.querySelectorAll("input")].at(-1).focus();
  };
  const renderNames = () =>
    fill(
      list,
      names.map(field),
      names.length < about.match.max_players &&
        button("Add a player", add, { look: ".quiet.small", symbol: "plus" }),
    );
  const renderRules = (changed) => fill(rules, ruleOptions((options = changed), renderRules));
  const onsubmit = async (event) => {
    event.preventDefault();
    const players = names.filter((name) => name.trim());
    if (!(await act("begin", { players, options, replaces: previous?.id ?? null }))) return;
    remember("players", null);
    onDone();
  };

  renderNames();
  renderRules(options);
  return [
    h(
      ".title",
      h("h1", "Who is playing?"),
      h("p.muted", "Go round the table to the left, starting with the dealer."),
    ),
    h(
      "form.split",
      { onsubmit },
      h(".panel", list),
      h(
        ".stack",
        rules,
        h(".row.fill", previous && button("Back", onDone), h("button.button.primary", "Start the match")),
      ),
    ),
  ];
}
