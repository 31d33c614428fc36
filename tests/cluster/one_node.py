"""A real Slurm of one node, on loopback, with all its files in one folder."""
import getpass
import os
import socket
import subprocess

from harness import PATIENCE_S, wait_until

# More cores than the machine may have, so that a test's tasks run side by side.
CONFIGURATION = """
ClusterName=sensei
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={controller_port}
SlurmdPort={node_port}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=node Default=YES State=UP
"""

# The daemons listen on the address of their host's name, so they get a name of their own.
AS_LOCALHOST = ["unshare", *(["--map-current-user", "--keep-caps"] if os.geteuid() else []),
                "--uts", "sh", "-c", 'hostname localhost && exec "$@"', "-"]


def free_ports():
    with socket.socket() as one, socket.socket() as other:
        for listener in (one, other):
            listener.bind(("127.0.0.1", 0))
        return one.getsockname()[1], other.getsockname()[1]


class OneNode:
    def __init__(self, folder):
        self.folder = folder
        self.daemons = {}
        self.settings = {"SLURM_CONF": str(folder / "slurm.conf")}
        # Nothing inherited may point these commands at a real cluster.
        self.env = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", **self.settings}

    def start(self):
        folder, (controller_port, node_port) = self.folder, free_ports()
        (folder / "slurm.conf").write_text(CONFIGURATION.format(
            folder=folder, user=getpass.getuser(), controller_port=controller_port,
            node_port=node_port))
        for name in ("state", "spool"):
            (folder / name).mkdir()
        (folder / "munge.key").touch(0o600)
        (folder / "munge.key").write_bytes(os.urandom(128))
        self.launch("munged", "--foreground", f"--socket={folder}/munge.socket",
                    *(f"--{name}-file={folder}/munge.{name}" for name in ("key", "pid", "seed")))
        self.await_daemons((folder / "munge.socket").exists)
        self.launch("slurmctld", "-D", before=AS_LOCALHOST)
        self.launch("slurmd", "-D", "-N", "node", before=AS_LOCALHOST)
        self.await_daemons(lambda: self("sinfo", "-h", "-o", "%t", check=False) == ["idle"])

    def launch(self, program, *arguments, before=()):
        with open(self.folder / f"{program}.log", "w") as log:
            self.daemons[program] = subprocess.Popen(
                [*before, program, *arguments], env=self.env, cwd=self.folder,
                stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True)

    def await_daemons(self, condition):
        def holds():
            for program, daemon in self.daemons.items():
                assert daemon.poll() is None, (self.folder / f"{program}.log").read_text()
            return condition()

        wait_until(holds)

    def __call__(self, *command, check=True):
        """The words that one of Slurm's commands prints."""
        return subprocess.run(command, env=self.env, check=check, capture_output=True, text=True,
                              timeout=PATIENCE_S).stdout.split()

    def tasks(self, *more):
        return self("squeue", "--noheader", "--array", "--format=%i", *more)

    def clear(self):
        if tasks := self.tasks():
            self("scancel", *tasks, check=False)
        wait_until(lambda: not self.tasks())

    def stop(self):
        for daemon in reversed(self.daemons.values()):
            daemon.terminate()
            daemon.wait(PATIENCE_S)
