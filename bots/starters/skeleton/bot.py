"""A skeleton, and no bot yet: it knows nothing of this game.

It reads a line and prints a line. Make it read one whole turn's input, and print a valid reply.
"""

import sys

for line in sys.stdin:
    print("read:", line.rstrip(), file=sys.stderr)  # the log, which you see beside each replay
    print(0, flush=True)  # a reply that is not flushed never arrives
