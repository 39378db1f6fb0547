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
