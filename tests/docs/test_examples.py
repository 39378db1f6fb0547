"""Runs the manual's `sh` and `python` blocks against a real platform.

A page's `sh` blocks run in order in one shell, in an empty folder, with few programs on PATH.
localhost:50051 is the platform, localhost:8080 its web service, and TABLE a finished match.
exceptions.py lists what is left out.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import cardhall
from tests.docs.exceptions import CHANGED, NOT_RUN
from tests.docs.pages import PAGES, ROOT, blocks_in, text_of
from tests.support.playing import finish_match
from tests.support.ports import free_port
from tests.support.processes import environment_with

USUAL_ADDRESS = "localhost:50051"
WEB_ADDRESS = "localhost:8080"
PROGRAMS = [
    "cat",
    "curl",
    "echo",
    "grep",
    "grpcurl",
    "head",
    "jq",
    "openssl",
    "sleep",
    "tail",
    "wc",
]
ADVICE = """
Mend the example. If it is not code, label its block `text`. If it can't run here, list it in
tests/docs/exceptions.py, with the reason and what covers it. If it needs only another small
program, add that to PROGRAMS in tests/docs/test_examples.py.
"""


def is_left_out(page, code):
    return any(each.page == page and re.search(each.pattern, code) for each in NOT_RUN)


def scripts_of(page, text):
    """Pairs of an interpreter's command line and the code to give it."""
    shell = []
    for block in blocks_in(text, "sh"):
        if lines := [line for line in block.lines if not is_left_out(page, line)]:
            shell += [f"echo '[{page}:{block.line}]' >&2", *lines]
    if shell:
        script = "\n".join(shell)
        for pattern, replacement in CHANGED.items():
            script = re.sub(pattern, replacement, script)
        yield [shutil.which("bash"), "-euo", "pipefail", "-c"], script
    for block in blocks_in(text, "python"):
        if not is_left_out(page, block.code):
            yield [sys.executable, "-c"], "\n" * block.line + block.code  # so that lines match


def other_servers(code):
    code = re.sub(r"(^|\s)#.*", "", code)
    named = re.findall(r"(?:--server[ =]|CARDHALL_SERVER=)([^\s;]+)", code)
    addresses = re.findall(r"[\w.-]+\.\w+:\d{4,5}\b|localhost:\d+", code)
    return {*named, *addresses} - {USUAL_ADDRESS, WEB_ADDRESS}


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Docker, git, make and pip are not among them, so no example can change this machine."""
    folder = tmp_path_factory.mktemp("programs")
    for name in PROGRAMS:
        assert shutil.which(name), f"the examples need {name} on PATH"
        (folder / name).symlink_to(shutil.which(name))
    python = shlex.quote(sys.executable)
    for name, command in {"python": python, "cardhall": f"{python} -m cardhall_cli"}.items():
        (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / name).chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def finished_table(platform):
    with cardhall.Client(platform.address) as client:
        client.log_in_as_guest()
        return finish_match(client).table


@pytest.fixture(scope="module")
def web_address(platform):
    address = f"127.0.0.1:{free_port()}"
    settings = environment_with({"WEB_LISTEN": address, "API_ADDRESS": platform.address})
    with subprocess.Popen(
        [sys.executable, "-m", "cardhall_web"], env=settings, stderr=subprocess.PIPE
    ) as web:
        assert any(b'"listening"' in line for line in web.stderr)
        yield address
        web.terminate()


@pytest.fixture
def run_page(platform, web_address, programs, finished_table, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "bin").symlink_to(programs)
    environment = os.environ | {
        "PATH": str(programs),
        "no_proxy": "127.0.0.1",
        "HOME": str(tmp_path),
        "CARDHALL_HOME": str(tmp_path / "home"),
        "CARDHALL_SERVER": platform.address,
        "CARDHALL_ADMIN_SECRET": platform.admin_secret,
    }

    def run(page, text):
        output = ""
        for interpreter, code in scripts_of(page, text):
            assert not other_servers(code), f"{page} names another server.{ADVICE}"
            code = re.sub(r"(?<= )TABLE\b", finished_table, code)
            code = code.replace(WEB_ADDRESS, web_address)
            done = subprocess.run(
                [*interpreter, code.replace(USUAL_ADDRESS, platform.address)],
                cwd=tmp_path,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            where = "".join(re.findall(r"^\[\S+\.md:\d+\]$", done.stdout, re.MULTILINE)[-1:])
            assert done.returncode == 0, f"{where or page} failed:\n{done.stdout[-2000:]}{ADVICE}"
            output += done.stdout
        return output

    return run


WALK_THROUGH = "docs/api.md"
WITH_EXAMPLES = [page for page in PAGES if any(scripts_of(page, text_of(page)))]


@pytest.mark.outside
@pytest.mark.parametrize("page", [page for page in WITH_EXAMPLES if page != WALK_THROUGH])
def test_the_examples_run(run_page, page):
    run_page(page, text_of(page))


@pytest.mark.outside
def test_grpcurl_plays_a_match_by_reflection_and_shows_the_error_that_the_page_does(run_page):
    output = run_page(WALK_THROUGH, text_of(WALK_THROUGH))
    assert "cardhall.v1.TableService\n" in output
    assert re.search(r'^\{"places":\[\d,\d,\d\]', output, re.MULTILINE)
    error = blocks_in(text_of(WALK_THROUGH), "text")[0]
    assert re.search(re.escape(error.code).replace("…", ".+"), output), output


@pytest.mark.outside
@pytest.mark.parametrize(
    "block",
    [
        "sh\ncardhall rules chess | tail -n 1\necho done",
        "\ndocker ps",
        "python\nraise SystemExit(1)",
    ],
)
def test_a_broken_or_unlisted_example_fails(run_page, block):
    with pytest.raises(AssertionError, match=r"new\.md.* failed"):
        run_page("new.md", f"```{block}\n```")


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_no_example_that_is_run_names_another_server(page):
    for _, code in scripts_of(page, text_of(page)):
        assert not other_servers(code), ADVICE


def test_another_server_is_noticed():
    code = "a --server cards # b --server c\nCARDHALL_SERVER=localhost:50051 d('e.example:50051')"
    assert other_servers(code) == {"cards", "e.example:50051"}


@pytest.mark.parametrize("exception", NOT_RUN, ids=lambda each: f"{each.page} {each.pattern}")
def test_each_exception_is_still_needed_and_covered(exception):
    text = text_of(exception.page)
    code = [line for block in blocks_in(text, "sh") for line in block.lines]
    code += [block.code for block in blocks_in(text, "python")]
    assert any(re.search(exception.pattern, each) for each in code), "take it out of exceptions.py"
    assert (ROOT / exception.covered_by).exists()
