"""A real Redis whose clock can be set."""

import os
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from tests.support.servers import RedisServer

CAN_STEP = sys.platform == "linux" and bool(shutil.which("cc"))


class SteppingRedis(RedisServer):
    def __init__(self, folder, *options):
        super().__init__(folder, *options)
        self.folder.mkdir(parents=True, exist_ok=True)
        source, library = Path(__file__).with_name("stepping_clock.c"), self.folder / "clock.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        self._shift = self.folder / "shift"
        self._shift.write_bytes(struct.pack("l", 0))
        self.environment = os.environ | {"LD_PRELOAD": library, "CLOCK_SHIFT": self._shift}

    def set_clock(self, seconds_ahead):
        with self._shift.open("r+b") as shift:
            shift.write(struct.pack("l", seconds_ahead))
