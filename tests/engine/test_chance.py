from collections import Counter

from scipy.stats import chisquare

from core.engine.chance import Chance, Pile, derive, draw, shuffle


def test_the_generator_is_splitmix64():
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]  # for the seed 1234567
    assert [derive(1234567, n) % 2**64 for n in range(3)] == published


def test_every_order_of_a_pile_is_equally_likely():
    chance, pile, orders = Chance.new(), Pile.new(), Counter()
    for game in range(12_000):
        shuffle(pile, 0b1111, derive(0, game))
        orders[tuple(draw(chance, pile) for _ in range(4))] += 1
    assert len(orders) == 24
    assert chisquare(list(orders.values())).pvalue > 0.01
