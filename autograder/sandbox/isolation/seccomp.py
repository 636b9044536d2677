"""Builds the seccomp filter that lists the only system calls that a student's code may make."""

import errno
import os
import platform
import socket
import sys
import tempfile
import termios
from collections.abc import Iterator

from workings.autograder.sandbox.isolation import system_calls

# Each of these touches only the process itself, or files that the level's other guard decides on.
_ALWAYS = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 ftruncate
    fsync fdatasync sendfile stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat
    rename renameat renameat2 brk mmap munmap mremap mprotect madvise msync membarrier futex rseq
    set_robust_list set_tid_address arch_prctl sched_yield sched_getaffinity getcpu rt_sigaction
    rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack alarm pause
    getitimer setitimer restart_syscall nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit getrandom uname sysinfo getpid getppid gettid getuid geteuid getgid
    getegid getgroups getresuid getresgid getpgrp poll ppoll select pselect6 epoll_create1 epoll_ctl
    epoll_wait epoll_pwait eventfd2 sendto recvfrom getsockname getpeername getsockopt shutdown wait4 waitid
    exit exit_group
"""
# These could reach another process or a file's attributes, so they are allowed only inside namespaces.
_IN_NAMESPACES = """
    fork vfork execve setsid setpgid kill tkill tgkill prlimit64 prctl fcntl ioctl flock open openat
    truncate chmod fchmod fchmodat utimensat link linkat symlink symlinkat
"""
# fcntl's commands to copy a descriptor, and to get and set its flags. Others can send a process a signal.
_HARMLESS_FCNTLS = (0, 1, 2, 3, 4, 1030)
_HARMLESS_IOCTLS = (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO)
_THREAD = 0x10000
_WHOLE = 2**64 - 1

# A system call, and then any of its arguments that must have a value under a mask: position, mask, value.
_Rule = tuple[str, list[tuple[int, int, int]]]


def _rules(has_namespaces: bool, allows_threads: bool) -> Iterator[_Rule]:
    yield from ((name, []) for name in (_ALWAYS + _IN_NAMESPACES if has_namespaces else _ALWAYS).split())
    # asyncio needs a pair of streams. A pair of datagram sockets could send to any path.
    yield "socketpair", [(0, _WHOLE, socket.AF_UNIX), (1, 0xF, socket.SOCK_STREAM)]
    if has_namespaces:
        yield "clone", [(0, system_calls.NEW_USERS, 0)]
        return
    if allows_threads:
        yield "clone", [(0, system_calls.NEW_USERS | _THREAD, _THREAD)]
    yield "prlimit64", [(0, _WHOLE, 0)]
    yield from (("fcntl", [(1, _WHOLE, command)]) for command in _HARMLESS_FCNTLS)
    yield from (("ioctl", [(1, _WHOLE, request)]) for request in _HARMLESS_IOCTLS)
    # Before Linux 6.2, Landlock lets a file that is opened for reading be emptied.
    for name, flags in (("open", 1), ("openat", 2)):
        for mask, value in ((os.O_TRUNC, 0), (os.O_ACCMODE, os.O_WRONLY), (os.O_ACCMODE, os.O_RDWR)):
            yield name, [(flags, mask, value)]


def make_filter(has_namespaces: bool, allows_threads: bool = True) -> bytes:
    """The program for `system_calls.load_filter`. It is compiled once, for all workers."""
    # Elsewhere the calls have other names, or take their arguments in another order.
    if platform.machine() not in ("x86_64", "aarch64") or sys.maxsize < 2**32:
        raise OSError("only 64-bit x86 and ARM are supported")
    try:
        import pyseccomp
    except RuntimeError:
        raise OSError("the system package libseccomp2 is not installed") from None
    calls = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.ENOSYS))
    for name, conditions in _rules(has_namespaces, allows_threads):
        arguments = [pyseccomp.Arg(at, pyseccomp.MASKED_EQ, mask, value) for at, mask, value in conditions]
        calls.add_rule(pyseccomp.ALLOW, name, *arguments)
    with tempfile.TemporaryFile() as program:
        calls.export_bpf(program)
        program.seek(0)
        return program.read()
