// A double tap is one intention: its second tap never reaches what the first has put under the finger,
// nor a control marked `data-once`, such as an undo.

const DOUBLE_TAP_MS = 400;
const [FINGER_SLIP_PX, MOUSE_SLIP_PX] = [32, 3]; // a longer way between two taps is a new aim
const CONTROLS = "button, a, label, summary, [role=button]";

/** What a tap here would mean. Screens are redrawn, so it goes by the words and not by the element. */
function meaning(element) {
  const control = element?.closest(CONTROLS);
  const sheet = element?.closest("dialog")?.getAttribute("aria-label");
  return [sheet, control?.getAttribute("aria-label") ?? control?.textContent].join("\n");
}

export function guardDoubleTaps() {
  let first = null;
  let slip = MOUSE_SLIP_PX;
  const onDown = ({ pointerType }) => (slip = pointerType === "mouse" ? MOUSE_SLIP_PX : FINGER_SLIP_PX);
  const onClick = (event) => {
    if (!event.detail) return; // from the keyboard or a script
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const quick = time - first?.time < DOUBLE_TAP_MS && Math.hypot(x - first.x, y - first.y) < slip;
    const again = quick || (first && event.detail > 1); // Safari on a phone does not count taps
    const changed = () => meaning(document.elementFromPoint(first.x, first.y)) !== first.meaning;
    if (again && (changed() || first.once)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else
      first = {
        x,
        y,
        time,
        once: event.target.closest("[data-once]"),
        meaning: meaning(document.elementFromPoint(x, y)),
      };
  };
  addEventListener("pointerdown", onDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
}
