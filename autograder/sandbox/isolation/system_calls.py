"""The Linux system calls that Python does not wrap. Each raises OSError if it fails."""

import ctypes
import os
import struct

NEW_MOUNTS, NEW_IPC, NEW_USERS, NEW_PIDS, NEW_NETWORK = 0x20000, 0x8000000, 0x10000000, 0x20000000, 0x40000000
NO_SETUID, NO_DEVICES, BIND, RECURSIVE, PRIVATE = 2, 4, 0x1000, 0x4000, 0x40000
SET_DEATH_SIGNAL, SET_DUMPABLE, SET_NO_NEW_PRIVILEGES = 1, 4, 38

_SET_SECCOMP, _FILTER, _INSTRUCTION_BYTES = 22, 2, 8
_MOUNT_SETATTR = 442
_DETACH, _CURRENT_FOLDER, _WHOLE_TREE = 2, -100, 0x8000
_READ_ONLY = 1
_CAPABILITY_VERSION = 0x20080522

_libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: int | str | bytes | None) -> None:
    converted = [
        ctypes.c_long(each) if isinstance(each, int) else each and os.fsencode(each) for each in arguments
    ]
    if getattr(_libc, function)(*converted) == -1:
        raise OSError(f"{function}: {os.strerror(ctypes.get_errno())}")


def set_option(option: int, value: int) -> None:
    call("prctl", option, value, 0, 0, 0)


def mount_memory(folder: str, options: str) -> None:
    call("mount", "tmpfs", folder, "tmpfs", NO_SETUID | NO_DEVICES, options)


def make_read_only(folder: str) -> None:
    attributes = struct.pack("4Q", _READ_ONLY | NO_SETUID, 0, 0, 0)
    call("syscall", _MOUNT_SETATTR, _CURRENT_FOLDER, folder, _WHOLE_TREE, attributes, len(attributes))


def replace_root(folder: str) -> None:
    os.chdir(folder)
    call("pivot_root", ".", ".")
    call("umount2", ".", _DETACH)
    os.chdir("/")


def drop_capabilities() -> None:
    call("capset", struct.pack("Ii", _CAPABILITY_VERSION, 0), bytes(24))
    set_option(SET_NO_NEW_PRIVILEGES, 1)


def load_filter(program: bytes) -> None:
    """Call this after `drop_capabilities`."""
    held = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // _INSTRUCTION_BYTES, ctypes.addressof(held))
    call("prctl", _SET_SECCOMP, _FILTER, header, 0, 0)
