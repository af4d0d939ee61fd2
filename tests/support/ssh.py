"""OpenSSH's programs, set up for one host and none of the user's own settings."""

import os
import subprocess

from tests.support.terminal import PATIENCE


class Client:
    def __init__(self, host, launch, folder):
        self.host, self._launch = host.expect("SHA256:", "Start"), launch
        self.port = int(host.find(r"-p (\d+) NAME@")[1])
        self._typist = folder / "typist"
        self._typist.write_text('#!/bin/sh\necho "$CODE"\n')
        self._typist.chmod(0o700)
        self._options = [
            *("-F", os.devnull),
            f"-oPort={self.port}",
            f"-oUserKnownHostsFile={folder / 'known'}",
            "-oStrictHostKeyChecking=no",
            "-oPubkeyAuthentication=no",
        ]

    def _environment(self, code="abcd"):
        return {"SSH_ASKPASS": str(self._typist), "SSH_ASKPASS_REQUIRE": "force", "CODE": code}

    def run(self, program, *words, code="abcd"):
        return subprocess.run(
            [program, *self._options, *map(str, words)],
            env=os.environ | self._environment(code),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def join(self, name, *words, term="xterm-256color", **options):
        environment = self._environment() | {"TERM": term}
        words = *self._options, *words, "-l", name, "127.0.0.1"
        return self._launch(*words, program=("ssh",), env=environment, **options)
