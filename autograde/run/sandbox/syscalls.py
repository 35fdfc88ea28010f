"""A seccomp filter for what Landlock leaves open."""

import errno
import fcntl
import os
import socket
from typing import Any

from .landlock import COVERS_SIGNALS, COVERS_TRUNCATE, Unavailable

REFUSED = {
    "the network": "socket connect bind io_uring_setup",
    "leaving the process group, which is how all is ended": "setsid setpgid",
    "other processes": "ptrace process_vm_readv process_vm_writev pidfd_getfd pidfd_send_signal "
    "setpriority ioprio_set",
    "state that outlives a run": "shmget shmat shmctl semget semop semtimedop semctl msgget msgsnd "
    "msgrcv msgctl mq_open mq_unlink add_key keyctl request_key",
    "memory and disk that the limits do not see": "memfd_create memfd_secret",
    "new privileges and the kernel's own interfaces": "unshare setns bpf perf_event_open "
    "userfaultfd syslog inotify_add_watch fanotify_init",
}
# A filter cannot see paths, so these do nothing anywhere. Failing would break shutil.copy.
IGNORED = (
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat "
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"
)
# fchmodat2, setxattrat, removexattrat and file_setattr, which an older libseccomp cannot name.
NEWER_WAYS_TO_CHANGE_A_FILE = (452, 463, 466, 469)
SET_FILE_FLAGS = (0x40086602, 0x401C5820)  # ioctl: FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR
SET_SOCKET_OWNER = (0x8901, 0x8902)  # ioctl: FIOSETOWN, SIOCSPGRP
F_SETOWN_EX = 15
ON_ITSELF_ONLY = "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr"
SIGNALS = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo"
INT = 0xFFFFFFFF


class SyscallFilter:
    def __init__(self, landlock_version: int) -> None:
        try:
            import pyseccomp
        except (RuntimeError, OSError):
            raise Unavailable("the libseccomp library is not installed") from None
        self._seccomp = pyseccomp
        self._guards_signals = landlock_version < COVERS_SIGNALS
        self._filter = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
        arg, masked = pyseccomp.Arg, pyseccomp.MASKED_EQ

        self._answer(" ".join(REFUSED.values()), errno.EPERM)
        self._answer(IGNORED, 0)
        for number in NEWER_WAYS_TO_CHANGE_A_FILE:
            self._filter.add_rule(pyseccomp.ERRNO(errno.ENOSYS), number)
        self._answer(ON_ITSELF_ONLY, errno.EPERM, arg(0, pyseccomp.NE, 0))
        # asyncio needs a stream pair; a datagram one could send to any socket file.
        for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
            self._answer("socketpair", errno.EPERM, arg(1, masked, 0xF, kind))
        for request in SET_FILE_FLAGS + SET_SOCKET_OWNER:
            self._answer("ioctl", errno.EPERM, arg(1, masked, INT, request))
        for command in (fcntl.F_SETOWN, F_SETOWN_EX, fcntl.F_SETLEASE):
            self._answer("fcntl", errno.EPERM, arg(1, masked, INT, command))
        if landlock_version < COVERS_TRUNCATE:
            self._answer("truncate", errno.EPERM)
            self._answer("openat2", errno.ENOSYS)
            flags = os.O_ACCMODE | os.O_TRUNC
            for mode in (os.O_RDONLY, os.O_ACCMODE):  # these truncate without opening to write
                self._answer("open", errno.EPERM, arg(1, masked, flags, mode | os.O_TRUNC))
                self._answer("openat", errno.EPERM, arg(2, masked, flags, mode | os.O_TRUNC))

    def load(self) -> None:
        if self._guards_signals:
            self._answer(SIGNALS, errno.EPERM, self._seccomp.Arg(0, self._seccomp.NE, os.getpid()))
        self._filter.load()

    def _answer(self, syscalls: str, error: int, *conditions: Any) -> None:
        for name in syscalls.split():
            number = self._seccomp.resolve_syscall(self._seccomp.Arch.NATIVE, name)
            if number >= 0:  # not every processor has every call
                self._filter.add_rule(self._seccomp.ERRNO(error), number, *conditions)
