"""Running the programs that a user would."""

import subprocess


def output_of(*command, **how):
    """Fails with all that the command said, unless it succeeds."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **how)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
    return done.stdout
