import signal
import sys

from tests.support.players import gather
from tests.support.programs import until

CENSUS = (sys.executable, "-m", "tests.games.live.census", "serve", "--port", "{port}")


def test_a_closed_socket_and_an_idle_room_are_freed_without_the_garbage_collector(start_server):
    server = start_server(CENSUS)

    def holds(sockets, rooms):
        server.process.send_signal(signal.SIGUSR1)
        return server.log.endswith(f"sockets {sockets}, rooms {rooms}\n")

    people = gather(server, sockets=True)
    people[0].do("chat", text="Hi")
    until(lambda: holds(sockets=2, rooms=1))
    for person in people:
        person.socket.close()
    until(lambda: holds(sockets=0, rooms=0))
