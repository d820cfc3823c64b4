"""Replays a Chicken Foot printout against the rules. It shares no code with the solution."""

import re

ALL_BONES = {(low, high) for low in range(1, 10) for high in range(low, 10)}
EVENT = re.compile(r"^Player (\d) (is dealt|opens with|plays|draws|passes|scores)(.*)$", re.MULTILINE)


def bones_in(text):
    return [tuple(sorted(map(int, pair))) for pair in re.findall(r"\[(\d)\|(\d)\]", text)]


class Round:
    def __init__(self, text, players):
        self.text, self.players = text, players
        self.events = [(int(seat) - 1, verb, rest) for seat, verb, rest in EVENT.findall(text)][::-1]
        self.hands = [set(bones_in(self.expect(seat, "is dealt"))) for seat in range(players)]
        self.yard = ALL_BONES.difference(*self.hands)
        assert [len(hand) for hand in self.hands] == [7] * players and len(self.yard) == 45 - 7 * players
        self.ends, self.foot, self.toes, self.field = [], None, 0, set()

    def expect(self, seat, verb):
        assert self.events and self.events[-1][:2] == (seat, verb), f"Player {seat + 1} {verb}? {self.events[-1:]}"
        return self.events.pop()[2]

    def draw(self, seat):
        (bone,) = bones_in(self.expect(seat, "draws"))
        self.yard.remove(bone)
        self.hands[seat].add(bone)

    def lay(self, seat, bone):
        self.hands[seat].remove(bone)
        self.field.add(bone)

    def wanted(self):
        return [self.foot] if self.toes else self.ends

    def can_play(self, seat):
        return any(end in self.wanted() for bone in self.hands[seat] for end in bone)

    def open(self):
        seat = 0
        while not (doubles := [(bone, s) for s, hand in enumerate(self.hands) for bone in hand if bone[0] == bone[1]]):
            self.draw(seat)
            seat = (seat + 1) % self.players
        double, seat = max(doubles)
        assert bones_in(self.expect(seat, "opens with")) == [double]
        self.lay(seat, double)
        self.foot, self.toes = double[0], 4
        return seat

    def play(self, seat):
        words = self.expect(seat, "plays")
        (bone,), number = bones_in(words), int(words.rpartition(" on ")[2])
        assert number in bone and number in self.wanted()
        self.lay(seat, bone)
        if self.toes:
            self.toes -= 1
        else:
            self.ends.remove(number)
        if bone[0] == bone[1]:
            self.foot, self.toes = number, 3
        else:
            self.ends.append(sum(bone) - number)

    def replay(self):
        """Gives each player's score."""
        seat, passes = self.open(), 0
        while self.hands[seat] and passes < self.players:
            seat = (seat + 1) % self.players
            if not self.can_play(seat) and self.yard:
                self.draw(seat)
            if self.can_play(seat):
                self.play(seat)
                passes = 0
            else:
                self.expect(seat, "passes")
                passes = 0 if self.yard else passes + 1
        scores = [sum(map(sum, hand)) for hand in self.hands]
        assert [int(self.expect(seat, "scores")) for seat in range(self.players)] == scores and not self.events
        ending, tree = re.search(r"The round is (over|blocked):.*\n((?:.+\n)+)", self.text).groups()
        assert (ending == "blocked") == all(self.hands)
        assert sorted([*bones_in(tree), *self.yard, *(bone for hand in self.hands for bone in hand)]) == sorted(
            ALL_BONES
        )
        assert_winners(self.text, "round", scores)
        return scores


def assert_winners(text, contest, scores):
    named = re.findall(r"\d", re.search(rf"The {contest} (?:goes to|is shared by) (.*)", text)[1])
    assert [int(seat) - 1 for seat in named] == [seat for seat, score in enumerate(scores) if score == min(scores)]


def referee(printout, players, rounds=1):
    texts = re.split(r"=== Round .*", printout)[1:]
    assert len(texts) == rounds and max(map(len, printout.split("\n"))) <= 80
    scores = [Round(text, players).replay() for text in texts]
    assert_winners(printout, "match", [sum(column) for column in zip(*scores, strict=True)])
