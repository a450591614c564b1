"""Python processes that start with the libraries already imported, which is half of a start.

Each is a process of its own, and imports the project and reads its environment as usual.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys
from multiprocessing.connection import wait
from threading import Lock

polling = Lock()  # An exit code can be read only once, and every start looks for them all.


def launch(command, cwd, env, stdout, stderr, stdin=os.devnull, *, forked):
    """Starts a command with its streams on the named files. Gives a Popen, or its likeness."""
    if forked and sys.platform == "linux" and command[0] == sys.executable:
        return Forked(command[1:], cwd, env, (stdin, stdout, stderr))
    with open(stdin) as given, open(stdout, "a") as out, open(stderr, "a") as errors:
        return subprocess.Popen(command, cwd=cwd, env=env, stdin=given, stdout=out, stderr=errors)


def become(arguments, cwd, env, files):
    """Does what `python ARGUMENTS` would."""
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, (name, mode) in enumerate(zip(("stdin", "stdout", "stderr"), "raa", strict=True)):
        with open(files[number], mode) as file:
            os.dup2(file.fileno(), number)
        setattr(sys, name, open(number, mode, buffering=1, closefd=False))  # noqa: SIM115
    sys.path.insert(0, os.path.dirname(os.path.abspath(arguments[0])))  # Or for -c and -m, cwd.
    match arguments:
        case ["-c", program, *rest]:
            sys.argv = ["-c", *rest]
            exec(program, {"__name__": "__main__"})
        case ["-m", module, *rest]:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__")
        case [script, *_]:
            sys.argv = arguments
            runpy.run_path(script, run_name="__main__")


class Forked:
    def __init__(self, *details):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "tests.support.libraries"])
        self.process = context.Process(target=become, args=details, daemon=True)
        with polling:
            self.process.start()
        self.pid = self.process.pid

    def poll(self):
        with polling:
            return self.process.exitcode

    def wait(self, timeout):
        if self.poll() is None and not wait([self.process.sentinel], timeout):
            raise TimeoutError(f"Process {self.pid} is still running after {timeout} s")
        return self.poll()

    def send_signal(self, how):
        if self.poll() is None:
            os.kill(self.pid, how)

    def kill(self):
        self.process.kill()
