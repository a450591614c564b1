"""One worker with 1,000 rooms and 4,000 sockets, each room moving once a second; then a kill."""

import argparse
import resource
import time
from contextlib import ExitStack

from benchmarks import rig


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=1000)
    parser.add_argument("--periods", type=int, default=6, help="of 30 seconds each")
    asked = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))

    with ExitStack() as stack:
        target = rig.ours(stack)
        empty = target.resident_bytes()
        players = stack.enter_context(rig.players(target, asked.rooms, pause_ms=1000))
        time.sleep(3)
        players.since_last()
        print(
            "| second | moves | p50 ms | p99 ms | KB a socket | CPU share |\n" + "| --- " * 6 + "|"
        )
        for period in range(1, asked.periods + 1):
            cpu = target.cpu_seconds()
            time.sleep(30)
            seen = players.since_last()
            each = (target.resident_bytes() - empty) / (4 * asked.rooms) / 1000
            print(
                f"| {30 * period} | {seen['moves']} | {seen['p50']:.1f} | {seen['p99']:.1f} "
                f"| {each:.1f} | {(target.cpu_seconds() - cpu) / 30:.0%} |",
                flush=True,
            )

        (server,) = target.servers
        server.kill()
        killed = time.monotonic()
        server.start()
        # A room moves once a second, so each that is playing shows in any two seconds.
        while (began := time.monotonic() - killed) < 120:
            players.since_last()
            time.sleep(2)
            if players.since_last()["rooms"] == asked.rooms:
                print(f"\nEvery room had moved again within {began + 2:.1f} s of SIGKILL.")
                return
        raise SystemExit("Some rooms never played again.")


if __name__ == "__main__":
    main()
