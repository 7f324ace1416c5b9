"""Joins two pseudo-terminals, prints their paths, and unplugs both when its input ends."""

import os
import sys
import threading
import tty


def carry(source: int, target: int) -> None:
    with open(target, "wb", closefd=False) as out:
        while True:
            out.write(os.read(source, 4096))
            out.flush()


(a, port_a), (b, port_b) = os.openpty(), os.openpty()
for port in (port_a, port_b):
    tty.setraw(port)
for ends in ((a, b), (b, a)):
    threading.Thread(target=carry, args=ends, daemon=True).start()
os.write(1, f"{os.ttyname(port_a)} {os.ttyname(port_b)}".encode())
sys.stdin.read()
os._exit(0)
