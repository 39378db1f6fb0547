import resource
import subprocess
import sys

import pytest

POLICIES_AFTER_TUNING = """
import os, sys, threading
from cardhall_runtime.tuning import tune_process

os.sched_setscheduler(0, getattr(os, sys.argv[1]), os.sched_param(0))
other = threading.Thread(target=threading.Event().wait, daemon=True)
other.start()
tune_process()
names = {getattr(os, name): name for name in ("SCHED_OTHER", "SCHED_BATCH", "SCHED_IDLE")}
print(names[os.sched_getscheduler(0)], names[os.sched_getscheduler(other.native_id)])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has batch threads")
@pytest.mark.parametrize(
    ("chosen", "for_other_threads"), [("SCHED_OTHER", "SCHED_BATCH"), ("SCHED_IDLE", "SCHED_IDLE")]
)
def test_other_threads_give_way_unless_the_operator_chose_a_policy(chosen, for_other_threads):
    command = [sys.executable, "-c", POLICIES_AFTER_TUNING, chosen]
    assert subprocess.check_output(command, text=True).split() == [chosen, for_other_threads]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows another process's limits")
def test_a_server_raises_its_soft_limit_on_open_files(deploy):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(1024, hard - 1), hard))
    try:
        servers = deploy(workers=0)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    for server in (*servers.engines, *servers.matchmakers):
        assert resource.prlimit(server.pid, resource.RLIMIT_NOFILE) == (min(hard, 2**20), hard)
