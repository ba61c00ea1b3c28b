"""The kinds of call that are simulated. Each scene acts one out, and leaves twelve cards on the table."""

import itertools

from tests.live.simulator.script import Script, Stay
from vision.core import find_sets, is_set
from vision.training.scene import Placement

FALSE_SHARE = 0.3
PILES = {0: (30, -162), 90: (250, 160), 180: (-60, 164), 270: (-268, 10)}  # by side, a finger from the layout


def plain(script):
    """One hand gathers all three."""
    _call(script, "plain", _in_one_go)


def one_by_one(script):
    _call(script, "one-by-one", _card_by_card)


def two_hands(script):
    def take(script, player, cards):
        start = script.now
        script.reach(player, lift=cards[:2])
        script.reach(player, lift=cards[2:], hand=-1, start=start + 0.2)

    _call(script, "two-hands", take)


def second_thoughts(script):
    """The caller first lifts another card, and puts it back."""

    def take(script, player, cards):
        other = script.chance.choice([card for card in script.cards if card not in cards])
        place = script.place_of(other)
        script.reach(player, lift=[cards[0], other])
        script.wait(0.3, 1.5)
        script.reach(player, lay=[script.placed(other, place)])
        script.reach(player, lift=cards[1:])

    _call(script, "second-thoughts", take)


def rival(script):
    """Another player lifts a fourth card meanwhile, and puts it back afterwards."""

    def take(script, player, cards):
        other = script.chance.choice([each for each in script.players if each is not player])
        fourth = script.chance.choice([card for card in script.cards if card not in cards])
        place, start = script.place_of(fourth), script.now
        script.reach(other, lift=[fourth], start=start + script.chance.uniform(0, 1))
        _card_by_card(script, player, cards, start)
        script.wait(0.3, 2)
        script.reach(other, lay=[script.placed(fourth, place)])

    _call(script, "rival", take)


def two_at_once(script):
    first = _choose(script, FALSE_SHARE / 2)
    second = _choose(script, 0.7, [card for card in script.cards if card not in first])
    places, start = _places(script), script.now
    claims = list(zip(script.chance.sample(script.players, 2), (first, second), strict=True))
    for player, cards in claims:
        take = script.chance.choice([_in_one_go, _card_by_card])
        take(script, player, cards, start + script.chance.uniform(0, 0.6))
    for player, cards in claims:
        script.note("two-at-once", player, cards, start)
    _tidy(script, claims, places)


def just_dealt(script):
    """Three more are dealt, and one of them is taken at once."""
    new = script.deal(3)
    sets = [trio for trio in find_sets(script.cards) if set(new) & set(trio)]
    cards = script.chance.choice(sets or [(new[-1], *script.cards[:2])])
    script.wait(0.1, 0.7)
    _call(script, "just-dealt", _in_one_go, sorted(cards, key=lambda card: card not in new))
    if len(script.table) > 12:
        _call(script, "plain", _in_one_go, _choose(script, 0))


def lamp(script):
    script.lamps.append(script.now + script.chance.uniform(0.3, 1.5))
    _call(script, "lamp", script.chance.choice([_in_one_go, _card_by_card]))


def knock(script):
    script.knocks.append(script.now + script.chance.uniform(0.3, 1.5))
    _call(script, "knock", script.chance.choice([_in_one_go, _card_by_card]))


def won_pile(script):
    """The set is laid face up at the winner's edge, piled or fanned."""

    def take(script, player, cards):
        (x, y), fan = PILES[round(player.side / 90) % 4 * 90], script.chance.choice([0, 0, 14])
        pile = [
            Stay(Placement(card, x - fan * k, y + script.chance.uniform(-3, 3), 4 * k - 4), None, 0)
            for k, card in enumerate(cards)
        ]
        if script.chance.random() < 0.6:
            script.reach(player, lift=cards, lay=pile)
        else:
            for card, stay in zip(cards, pile, strict=True):
                script.reach(player, lift=[card], lay=[stay])

    cards = _choose(script, 0)
    _call(script, *(("won-pile", take) if is_set(*cards) else ("plain", _in_one_go)), cards)


def feint(script):
    """No call: an arm rests on the cards, and two are made to change places."""
    player = script.chance.choice(script.players)
    script.reach(player, touch=script.chance.sample(range(12), 2), rest=script.chance.uniform(0.3, 2))
    cards = script.chance.sample(script.cards, 2)
    swapped = [script.placed(a, script.place_of(b)) for a, b in (cards, cards[::-1])]
    script.reach(player, lift=cards, lay=swapped)
    script.settle()


SCENES = {
    scene.__name__.replace("_", "-"): scene
    for scene in (
        *(plain, one_by_one, two_hands, second_thoughts, rival, two_at_once),
        *(just_dealt, lamp, knock, won_pile, feint),
    )
}


def game(seed, kinds=tuple(SCENES), scenes=4):
    """A script of some scenes. One game in four begins with a bare table and the deal."""
    script = Script(seed)
    watched = seed % 4 == 3
    script.wait(0.8 * watched)
    script.deal(12, at_once=not watched)
    script.settle()
    for k in range(scenes):
        SCENES[kinds[(seed * scenes + k) % len(kinds)] if k % 2 else script.chance.choice(kinds)](script)
    return script


def _choose(script, false_share, among=None):
    cards = among or script.cards
    trios = [] if script.chance.random() < false_share else find_sets(cards)
    trios = trios or [trio for trio in itertools.combinations(cards, 3) if not is_set(*trio)]
    return script.chance.sample(script.chance.choice(trios), 3)


def _places(script):
    return {card: place for place, card in script.table.items()}


def _in_one_go(script, player, cards, start=None):
    script.reach(player, lift=cards, start=start)


def _card_by_card(script, player, cards, start=None):
    time, slowest = script.now if start is None else start, script.chance.choice([0.1, 0.5, 2])
    for card in cards:
        time = script.reach(player, lift=[card], start=time) + script.chance.uniform(0, slowest)


def _call(script, kind, take, cards=None):
    player, cards = script.chance.choice(script.players), cards or _choose(script, FALSE_SHARE)
    places, start = _places(script), script.now
    take(script, player, cards)
    script.note(kind, player, cards, start)
    _tidy(script, [(player, cards)], places)


def _tidy(script, claims, places):
    """False calls go back, and the dealer refills, sometimes at once."""
    false = [(player, cards) for player, cards in claims if not is_set(*cards)]
    if false or script.chance.random() < 0.6:
        script.settle()
    for player, cards in false:
        script.reach(player, lay=[script.placed(card, places[card]) for card in cards])
    script.deal(max(0, 12 - len(script.table)))
    script.settle()
