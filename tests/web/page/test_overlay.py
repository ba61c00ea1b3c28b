"""The marks follow the cards without being made anew, which would fill a phone's memory."""

import pytest

SHOW = """async (steps) => {
  const { Board } = await import("./js/parts/board.js");
  const tapped = [], board = new Board(new Image(), { onCard: (card) => tapped.push(card.step) });
  board.element.style.width = "300px";
  document.body.append(board.element);
  let first;
  return steps.map(({ moves, note }, step) => {
    const cards = moves.map((move, k) => ({
      id: k + 1, count: 1, colour: "red", fill: "open", shape: "oval", mark: "red", note, step,
      corners: [[0, 0], [80, 0], [80, 50], [0, 50]].map(([x, y]) => [x + 20 + 150 * k + move, y + 50]),
    }));
    board.show({ width: 300, height: 200, cards, unread: [], left_out: [] }, { picked: [1, 2] });
    const middle = (each) => {
      const { left, width } = each.getBoundingClientRect();
      return Math.round(left + width / 2 - board.element.getBoundingClientRect().left);
    };
    const all = (selector) => [...board.element.querySelectorAll(selector)];
    all(".targets polygon")[0].dispatchEvent(new Event("click"));
    first ??= all(".halo")[0];
    return {
      rings: all(".halo").map(middle), targets: all(".targets polygon").map(middle), tapped: tapped.at(-1),
      numbers: all(".numbers text").map((each) => each.textContent), same: first === all(".halo")[0],
    };
  });
}"""


@pytest.mark.parametrize("moves", [(8, 8), (0, 12), (40, 40), (5,)], ids=["slid", "one", "far", "gone"])
def test_rings_and_targets_stay_on_their_cards(visit, moves):
    page = visit("rules")
    page.wait_for_load_state("networkidle")
    steps = [{"moves": (0, 0)}, {"moves": moves}, {"moves": moves, "note": "covered"}]
    _, moved, doubted = page.evaluate(SHOW, steps)
    middles = [60 + 150 * k + move for k, move in enumerate(moves)]
    assert moved["rings"] == moved["targets"] == doubted["rings"] == middles
    assert (moved["same"], moved["tapped"]) == (moves == (8, 8), 1)
    assert doubted["numbers"] == ["1?", "2?"][: len(moves)]
