"""Becomes COMMAND, which the kernel then signals during its first write to a file in FOLDER.

usage: signal_on_write.py SIGNAL FOLDER COMMAND...
"""

import fcntl
import os
import signal
import sys

name, folder, *command = sys.argv[1:]
watched = os.open(folder, os.O_RDONLY)
os.set_inheritable(watched, True)
fcntl.fcntl(watched, fcntl.F_SETSIG, signal.Signals[f"SIG{name}"])
fcntl.fcntl(watched, fcntl.F_NOTIFY, fcntl.DN_MODIFY)
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execvp(command[0], command)
