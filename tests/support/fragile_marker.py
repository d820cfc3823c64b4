"""A marker that goes wrong on a file whose name says to. A worker has to be able to import it."""

from flowdeck.marking.marker import Marker
from support.jobs import go_wrong


class FragileMarker(Marker):
    def __call__(self, student, failed, announce):
        def announce_and_go_wrong(step):
            announce(step)
            go_wrong(step)

        return super().__call__(student, failed, announce_and_go_wrong)
