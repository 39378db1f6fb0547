import os
from pathlib import Path
from statistics import mean

import pytest
from prometheus_client import REGISTRY

import cardhall_runtime.metrics  # noqa: F401 (it registers the metric)

TICKS = os.sysconf("SC_CLK_TCK")


@pytest.mark.skipif(not Path("/proc/stat").exists(), reason="only Linux reports it")
def test_the_machines_idle_time_is_the_average_of_its_cores():
    def by_the_kernel():
        cores = [line.split() for line in Path("/proc/stat").read_text().splitlines()[1:]]
        return mean(int(each[4]) for each in cores if each[0].startswith("cpu")) / TICKS

    before = by_the_kernel()
    reported = REGISTRY.get_sample_value("cardhall_machine_idle_seconds_total")
    assert before - 1 <= reported <= by_the_kernel() + 1
