// Buttons, choices and the sheet.

import { h } from "../dom.js";
import { icon } from "./icons.js";

/** `look` is a list of classes such as ".primary.small"; other options become attributes. */
export function button(label, onclick, { look = "", symbol, ...attributes } = {}) {
  return h(`button.button${look}`, { type: "button", onclick, ...attributes }, symbol && icon(symbol), label);
}

let groups = 0;

/** One choice among `options`, a list of [value, label], as a row of real radio buttons. */
export function segments(legend, options, chosen, onChoose, { quiet = false } = {}) {
  const name = `choice-${groups++}`;
  const segment = ([value, label]) =>
    h(
      "label",
      { class: value === chosen && "chosen" },
      h("input", {
        type: "radio",
        name,
        checked: value === chosen,
        "data-key": `${legend} ${value}`,
        onchange: () => onChoose(value),
      }),
      label,
    );
  return h(
    "fieldset",
    h("legend", { class: quiet && "unseen" }, legend),
    h(".segments", options.map(segment)),
  );
}

export function checkbox(label, checked, onChange) {
  const onchange = (event) => onChange(event.target.checked);
  return h("label.check", h("input", { type: "checkbox", checked, onchange, "data-key": label }), label);
}

/** Opens a modal sheet, and returns the function that closes it. */
export function openSheet(title, ...content) {
  const close = () => sheet.close();
  const closer = button("", close, { look: ".quiet.small", symbol: "close", "aria-label": "Close" });
  const sheet = h(
    "dialog.sheet",
    {
      "aria-label": title,
      onclose: () => sheet.remove(),
      onclick: (event) => event.target === sheet && close(),
    },
    h(".stack", h(".spread", h("h2", title), closer), content),
  );
  document.body.append(sheet);
  sheet.showModal();
  return close;
}

export function confirmFirst(title, consequence, label, action, extra) {
  const agree = () => {
    close();
    action();
  };
  const answers = h(
    ".row.fill",
    button("Cancel", () => close()),
    button(label, agree, { look: ".primary" }),
  );
  const close = openSheet(title, h("p.muted", consequence), extra, answers);
}
