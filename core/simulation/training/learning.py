"""Proximal policy optimisation: a move that beat what the critic expected becomes likelier."""

from collections.abc import Sequence

import numpy as np

from core.computers import signs
from core.computers.hard import SCALE, Network
from core.simulation.training.model import Adam, Floats, Model, encode
from core.simulation.training.self_play import SECRETS, Decision, Life

DISCOUNT = 0.99  # a round, so that an early win is better than a late one
TRUST_IN_LUCK = 0.6  # GAE's lambda: how far the real future counts beside the critic's guess
CURIOSITY = 0.001  # the entropy bonus
CLIP = 0.2
EPOCHS = 2
MINIBATCH = 1024


class Learner:
    def __init__(self, seed: int) -> None:
        self.dice = np.random.default_rng(seed)
        self.policy = Model(len(signs.NAMES), self.dice)
        self.critic = Model(len(signs.Position._fields) + SECRETS, self.dice)
        self._policy_steps, self._critic_steps = Adam(self.policy), Adam(self.critic)
        self._highest = np.zeros(len(signs.NAMES), np.int8)  # value of each sign so far

    def learn(self, lives: Sequence[Life], rate: float) -> None:
        decisions = [decision for life in lives for decision in life.decisions]
        positions = encode(np.array([decision.position for decision in decisions], np.int8))
        expected = _sigmoid(self.critic.run(positions)[0])
        advantages = _advantages(lives, expected.tolist())
        for _ in range(EPOCHS):
            order = self.dice.permutation(len(decisions))
            for batch in np.array_split(order, 1 + len(order) // MINIBATCH):
                self._teach_policy([decisions[n] for n in batch], advantages[batch], rate)
                self._teach_critic(positions[batch], (expected + advantages)[batch], rate)

    def _teach_policy(self, decisions: list[Decision], advantages: Floats, rate: float) -> None:
        options = np.concatenate([decision.options for decision in decisions])
        self._highest = np.maximum(self._highest, options.max(0))
        sizes = [len(decision.options) for decision in decisions]
        starts = np.cumsum([0, *sizes[:-1]])
        chosen = starts + [decision.chosen for decision in decisions]

        def per_decision(values: Floats) -> Floats:
            return np.repeat(np.add.reduceat(values, starts), sizes)

        inputs = encode(options)
        ratings, hidden = self.policy.run(inputs)
        log_chances = ratings - np.log(per_decision(np.exp(ratings)))
        chances = np.exp(log_chances)
        ratios = chances[chosen] / [decision.chance for decision in decisions]
        pushes = advantages * ratios * (np.sign(advantages) * (ratios - 1) < CLIP)
        wishes = -np.repeat(pushes, sizes) * chances
        wishes[chosen] += pushes
        wishes -= CURIOSITY * chances * (log_chances - per_decision(chances * log_chances))
        self._policy_steps.climb(self.policy.gradient(inputs, hidden, wishes), rate)

    def _teach_critic(self, positions: Floats, worth: Floats, rate: float) -> None:
        guesses, hidden = self.critic.run(positions)
        wishes = worth - _sigmoid(guesses)
        self._critic_steps.climb(self.critic.gradient(positions, hidden, wishes), rate)

    def network(self) -> Network:
        """The policy as hard runs it, where a value's row is the sum of the inputs that it sets."""
        *inputs, bias, output = self.policy.weights
        totals = np.reshape(inputs, (len(signs.NAMES), signs.TOP, -1)).cumsum(1)
        rows = {"output": output, "bias": bias}
        for name, highest, its in zip(signs.NAMES, self._highest, totals, strict=True):
            rows |= {f"{name} {value}": row for value, row in enumerate(its[:highest], 1)}
        return Network({name: [round(w * SCALE) for w in row] for name, row in rows.items()})


def _advantages(lives: Sequence[Life], expected: list[float]) -> Floats:
    """How much better than expected each decision turned out, going back from each life's end."""
    found = []
    for life in reversed(lives):
        worth = float(life.won)
        for _ in life.decisions:
            guess = expected.pop()
            found.append(DISCOUNT * worth - guess)
            worth = guess + TRUST_IN_LUCK * found[-1]
    return np.array(found[::-1])


def _sigmoid(values: Floats) -> Floats:
    odds_against: Floats = np.exp(-values)
    return 1 / (1 + odds_against)
