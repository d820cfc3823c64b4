"""Finds a graph's loops, and where its paths meet. Sets of nodes are kept as the bits of a number."""

from flowdeck.drawings.logic import Node, NodeKind, past_passages

Edge = tuple[Node, str]  # its source, and its way


def written(node: Node) -> Node:
    """The first node from here on that pseudocode has a line for."""
    node = past_passages(node)
    return written(node.exits[""]) if node.implied_by and "" in node.exits else node


class Loops:
    """An arrow that goes back is taken to end at its loop's *foot*, a node of ours, so that no path is endless."""

    def __init__(self, start: Node) -> None:
        self.exits: dict[Node, dict[str, Node]] = {}
        self.feet: dict[Node, Node] = {}  # by each loop's first node
        self.bodies: dict[Node, set[Node]] = {}  # likewise
        self.side_doors: set[Edge] = set()  # the arrows that go into a loop elsewhere than at its first node
        order, spans = self._search(start)
        sources: dict[Node, list[Edge]] = {}
        for node in order:
            for way, target in self.exits[node].items():
                sources.setdefault(target, []).append((node, way))
        for head in (node for node in order if node in self.feet):
            self._find_body(head, sources, spans)
        self.order = [*reversed(order), *reversed(self.feet.values())]
        self.bits = {node: 1 << position for position, node in enumerate(self.order)}
        self.reach: dict[Node, int] = {}  # each node, and all that follow it
        for node in reversed(self.order):
            self.reach[node] = self.bits[node]
            for following in self.onward(node):
                self.reach[node] |= self.reach[following]

    def onward(self, node: Node) -> list[Node]:
        return [target for way, target in self.exits.get(node, {}).items() if (node, way) not in self.side_doors]

    def _search(self, start: Node) -> tuple[list[Node], dict[Node, range]]:
        """The nodes, each after all that follow it; and for each, the numbers of those first found through it."""
        order: list[Node] = []
        found: dict[Node, int] = {}
        spans: dict[Node, range] = {}
        path: list[tuple[Node, list[str]]] = []

        def enter(node: Node) -> None:
            found[node] = len(found)
            self.exits[node] = {way: written(target) for way, target in node.exits.items()}
            path.append((node, sorted(node.exits, key=lambda way: -self.exits[node][way].symbol.shape.top)))
            if node.heading:
                self.feet[node] = Node(node.symbol, NodeKind.PASSAGE, "")

        enter(start)
        while path:
            node, ways = path[-1]
            if not ways:
                spans[node] = range(found[node], len(found))
                order.append(path.pop()[0])
            elif (target := self.exits[node][way := ways.pop()]) not in found:
                enter(target)
            elif target not in spans:
                self.exits[node][way] = self.feet.setdefault(target, Node(target.symbol, NodeKind.PASSAGE, ""))
        return order, spans

    def _find_body(self, head: Node, sources: dict[Node, list[Edge]], spans: dict[Node, range]) -> None:
        body = self.bodies[head] = {head, self.feet[head]}
        pending = [self.feet[head]]
        while pending:
            node = pending.pop()
            back = sources.get(self.feet[node], []) if node in self.feet else []
            for source, way in sources.get(node, []) + back:
                if spans[source].start not in spans[head]:
                    self.side_doors.add((source, way))
                elif source not in body and (source, way) not in self.side_doors:
                    body |= {source, self.feet.get(source, source)}
                    pending.append(source)

    def meeting(self, sides: list[Node], within: int) -> Node | None:
        """Where the paths from these nodes have all met, but for those that leave `within` or end by themselves."""
        met = None
        while len(sides) > 1:
            seen = shared = 0
            for side in sides:
                shared |= seen & self.reach[side] & within
                seen |= self.reach[side]
            if not shared:
                return met
            sides = self._first_in(shared, sides)
            met = max(sides, key=lambda node: (self.reach[node] & within).bit_count())
        return met

    def _first_in(self, region: int, starts: list[Node]) -> list[Node]:
        found, seen, pending = [], set(), list(starts)
        while pending:
            node = pending.pop()
            if node not in seen and self.reach[node] & region:
                seen.add(node)
                if self.bits[node] & region:
                    found.append(node)
                else:
                    pending += self.onward(node)
        return found
