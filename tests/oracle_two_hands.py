"""The oracle for a player of two hands, who plays each as if it were the only one."""

from functools import cache

from tests.oracle import Oracle, Round, as_chances, mixed


class TwoHands(Oracle):
    """A seat's play gives the shoe that it leaves, with its ended hands or what it was paid."""

    def __init__(self, game, shoe, chart=None, **known):
        super().__init__(game, shoe, chart, **known)
        self.decide = Oracle(game, shoe, chart, **known).decide
        self.seat = cache(self.seat)

    def paid(self, now, amount):
        return {(now.shoe, (), amount): 1}

    def settle(self, now):
        return {(now.shoe, now.finished, 0): 1}

    def seat(self, now):
        return mixed(
            (ways, self.start(now._replace(shoe=rest), hand, action, 0))
            for ways, hand, rest in self.openings(now.shoe)
            for action in [self.decide(hand, now.seen, 0, 0)]
        )

    def round(self):
        """The chance of each pair of results."""
        branches = (
            (ways, self.both(Round(rest, seen, dealer)))
            for ways, seen, dealer, rest in self.dealers(self.shoe)
        )
        return as_chances(mixed(branches))

    def both(self, now):
        def net(hands, paid, end):
            return self.book.net(hands, end) if hands else paid

        return mixed(
            (a * b * c, {(net(first, first_paid, end), net(second, second_paid, end)): 1})
            for (shoe, first, first_paid), a in self.seat(now).items()
            for (rest, second, second_paid), b in self.seat(now._replace(shoe=shoe)).items()
            for end, c in self.dealer_plays(rest, now.dealer, first + second).items()
        )

    def covariance(self):
        chances = self.round()
        mean = sum(first * chance for (first, _), chance in chances.items())
        return sum(first * second * p for (first, second), p in chances.items()) - mean**2
