"""Takes the place of ipykernel's launcher in the tests. `tests/support/kernels.py` says why.

This process stands in for the forked kernel: it passes on interrupts, and both end together.
"""

import json
import os
import signal
import socket
import sys

if __name__ == "__main__":  # pytest imports this file too, to look for doctests
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(os.environ["KERNEL_SERVER"])
        socket.send_fds(server, [b"\0"], [0, 1, 2])
        request = {"arguments": sys.argv, "environment": dict(os.environ), "folder": os.getcwd()}
        server.sendall(json.dumps(request).encode() + b"\n")
        signal.signal(signal.SIGINT, lambda *_: server.sendall(b"!"))
        server.recv(1)
