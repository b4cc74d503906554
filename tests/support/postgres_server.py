"""A temporary PostgreSQL server on the loopback interface."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support.harness import find_free_port, skip_unless_ci

PASSWORD = "s3cr3t-Tiger"


@contextlib.contextmanager
def start_postgres():
    """Start a server, and yield its URL without a database name and the path of its log."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None:
        skip_unless_ci("PostgreSQL's server programs are not installed")
    bin_directory, port = Path(initdb).resolve().parent, find_free_port()
    # PostgreSQL does not run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as directory:
        if user:
            shutil.chown(directory, user)
        Path(directory, "password").write_text(PASSWORD)

        def run_postgres_program(program, *arguments):
            command = [bin_directory / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=directory, user=user, check=True, stdout=subprocess.DEVNULL)

        run_postgres_program(
            "initdb", "-U", "analyst", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "-N"
        )
        with Path(directory, "data", "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = ''\nfsync = off\n"
            )
        run_postgres_program("pg_ctl", "-l", "log", "-w", "start")
        try:
            yield f"postgresql://analyst:{PASSWORD}@127.0.0.1:{port}", Path(directory, "log")
        finally:
            run_postgres_program("pg_ctl", "-m", "immediate", "stop")
