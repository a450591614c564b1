"""The two ways to run the site, and what can go wrong with each.

A fault blocks until it is over. Its sleep is the length of the outage.
"""

import signal
import sqlite3
import time
from contextlib import ExitStack, closing, contextmanager
from tempfile import TemporaryDirectory

import psutil

from tests.support.server import SERVE, Server
from tests.support.services import Postgres, Redis


class Layout:
    def __init__(self, servers):
        self.servers = servers
        self.faults = [self.worker_killed, self.worker_frozen, self.rolling_restart]

    def worker_killed(self, seconds, chance):
        server = chance.choice(self.servers)
        server.kill()
        server.start()

    def worker_frozen(self, seconds, chance):
        process = chance.choice(self.servers).process
        process.send_signal(signal.SIGSTOP)
        time.sleep(seconds + 3)  # Long enough for its players to give up and resend.
        process.send_signal(signal.SIGCONT)

    def rolling_restart(self, seconds, chance):
        for server in self.servers:
            server.stop()
            server.start()


class OneProcess(Layout):
    def __init__(self, servers, database):
        super().__init__(servers)
        self.database = database
        self.faults.append(self.sqlite_locked)
        if hasattr(psutil, "RLIMIT_FSIZE"):
            self.faults.append(self.sqlite_out_of_space)

    def sqlite_locked(self, seconds, chance):
        with closing(sqlite3.connect(self.database, timeout=60, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            time.sleep(seconds)

    def sqlite_out_of_space(self, seconds, chance):
        """The system refuses the server's writes past some point of each file, even mid-page."""
        process = psutil.Process(self.servers[0].process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (chance.randrange(40_000, 400_000), usual[1]))
        time.sleep(seconds)
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


class ScaledOut(Layout):
    def __init__(self, servers, postgres, redis):
        super().__init__(servers)
        self.postgres, self.redis = postgres, redis
        self.faults += [self.redis_stopped, self.postgres_restarted, self.postgres_crashed]

    def redis_stopped(self, seconds, chance):
        self.redis.kill()
        time.sleep(seconds)
        self.redis.start()

    def postgres_restarted(self, seconds, chance):
        self.postgres.restart()

    def postgres_crashed(self, seconds, chance):
        self.postgres.kill()
        time.sleep(seconds)
        self.postgres.start()


def serving(stack, folder, command=SERVE, **env):
    env |= {"COOPRULES_DATA_DIR": folder, "COOPRULES_RATE_LIMIT_SCALE": 1000}
    server = Server(command, forked=True, **env)
    stack.callback(lambda: server.process and server.kill())
    return server.start()


@contextmanager
def one_process(command=SERVE):
    with TemporaryDirectory() as folder, ExitStack() as stack:
        yield OneProcess([serving(stack, folder, command)], f"{folder}/cooprules.sqlite3")


@contextmanager
def scaled_out():
    with TemporaryDirectory() as folder, Postgres() as pg, Redis() as redis, ExitStack() as stack:
        env = {"DATABASE_URL": pg.url, "REDIS_URL": redis.url}
        yield ScaledOut([serving(stack, folder, **env) for _ in range(2)], pg, redis)


LAYOUTS = {"sqlite": one_process, "postgres": scaled_out}
