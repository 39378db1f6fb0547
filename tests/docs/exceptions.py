"""The examples that test_examples.py can't run as they stand."""

from typing import NamedTuple


class NotRun(NamedTuple):
    page: str
    pattern: str  # found in each line of `sh` to leave out, or anywhere in a block of `python`
    reason: str
    covered_by: str  # a file or folder


DOCKER = "it needs Docker"
NOT_RUN = [
    NotRun("README.md", r"^make test", "it would run the tests from within them", ".ci/run"),
    NotRun(
        "README.md",
        r"^make (play|web)",
        "it installs into the checkout, and then only runs `cardhall play` or `cardhall web`",
        "tests/examples/test_packaging.py",
    ),
    NotRun("README.md", r"^docker ", DOCKER, "tests/compose"),
    NotRun(
        "docs/adding-a-game.md",
        r"sevens",
        "it installs a package into the tests' own environment",
        "tests/examples/test_sevens.py",
    ),
    NotRun(
        "docs/api.md", r"npm |^node ", "it builds in the checkout", "tests/examples/test_node.py"
    ),
    NotRun(
        "docs/bots.md",
        r"cardhall_bots\.learning",
        "it trains for minutes, and then replaces the weights in the checkout",
        "tests/bots/test_learning.py",
    ),
    NotRun("docs/browser.md", r"^cardhall (web|serve)", "it runs until stopped", "tests/web"),
    NotRun(
        "docs/languages.md",
        r"update_catalogues",
        "it writes into the checkout",
        "tests/text/test_catalogues.py",
    ),
    NotRun("docs/operations.md", r"^docker |^deploy/|^git pull", DOCKER, "tests/compose"),
    NotRun(
        "docs/operations.md", r"--tls", "it needs a certificate", "tests/compose/test_gateway.py"
    ),
    NotRun(
        "docs/operations.md",
        r"cardhall_bots\.worker",
        "it needs a second host",
        "tests/compose/test_isolation.py",
    ),
]

# A pattern in any `sh` block, and what is run in its place.
CHANGED = {
    # Nobody is at the keyboard.
    r"\bcardhall (play|queue) (?!.*--autoplay)": r"cardhall \1 --autoplay ",
    # Nobody else is in the queue.
    r"\bcardhall queue (?!.*--bots-after)": "cardhall queue --bots-after 1 ",
    # An arena's full run takes minutes.
    r"--matches \d+": "--matches 2",
}
