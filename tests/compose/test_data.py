import re

import pytest

from tests.compose.stack import output_of
from tests.support.playing import assert_finished_with, play_on, start_match
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.compose, pytest.mark.timeout(900)]

ARCHIVED = "SELECT table_id FROM matches"


def archived_ids(stack, table_ids):
    """Waits for them all, and gives each as often as it is stored."""
    wait_until(lambda: set(table_ids) <= set(stack.rows(ARCHIVED)), "the matches to be archived")
    return sorted(each for each in stack.rows(ARCHIVED) if each in table_ids)


def archived_match(stack, client):
    table_id = start_match(client)
    play_on(client, table_id)
    (archived,) = archived_ids(stack, [table_id])
    return archived


def test_a_match_is_resumed_after_down_and_up(stack, client):
    table_id = start_match(client)
    receipts = play_on(client, table_id, moves=2)
    secret = stack.secret("CARDHALL_ADMIN_SECRET")
    stack.compose("down")
    stack.up()
    assert_finished_with(client, table_id, receipts + play_on(client, table_id))
    assert stack.secret("CARDHALL_ADMIN_SECRET") == secret


def test_a_backup_is_restored_only_whole_and_only_into_an_empty_volume(stack, client, tmp_path):
    backup, cut_off = tmp_path / "my backup.tar", tmp_path / "cut-off.tar"
    archived = archived_match(stack, client)
    table_id = start_match(client)
    receipts = play_on(client, table_id, moves=2)
    secret = stack.secret("CARDHALL_ADMIN_SECRET")
    output_of("deploy/backup.sh", backup)
    cut_off.write_bytes(backup.read_bytes().rstrip(b"\0")[:-20])
    assert "not empty" in output_of("deploy/restore.sh", backup, check=False).stderr
    assert output_of("deploy/restore.sh", "--check", backup, check=False).returncode == 0
    empty = tmp_path / "empty.tar"
    empty.touch()
    for damaged in (cut_off, empty):
        refusal = output_of("deploy/restore.sh", "--check", damaged, check=False)
        assert (refusal.returncode, "not a whole backup" in refusal.stderr) == (1, True)
    assert client.me().player.id

    stack.compose("down", "--volumes")
    assert "not a whole backup" in output_of("deploy/restore.sh", cut_off, check=False).stderr
    output_of("deploy/restore.sh", backup)
    stack.up()
    assert_finished_with(client, table_id, receipts + play_on(client, table_id))
    assert stack.secret("CARDHALL_ADMIN_SECRET") != secret
    assert archived_ids(stack, [archived, table_id]) == sorted([archived, table_id])


def test_a_backup_of_redis_alone_is_restored_and_the_earlier_database_is_kept(
    stack, client, tmp_path
):
    table_id = start_match(client)
    receipts = play_on(client, table_id, moves=2)
    output_of("deploy/backup.sh", tmp_path / "both.tar")
    output_of("tar", "-xf", tmp_path / "both.tar", "-C", tmp_path)
    later = archived_match(stack, client)
    stack.compose("down")
    output_of("docker", "volume", "rm", "cardhall-test_data")
    restoring = output_of("deploy/restore.sh", tmp_path / "redis.rdb", check=False)
    assert restoring.returncode == 0, restoring.stderr
    stack.up()
    assert_finished_with(client, table_id, receipts + play_on(client, table_id))
    assert later not in stack.rows(ARCHIVED)
    assert later in stack.rows(ARCHIVED, re.search(r"dropdb (\w+)", restoring.stderr)[1])


def test_play_goes_on_without_the_database_and_is_archived_when_it_is_back(stack, client):
    stack.compose("kill", "database")
    table_id = start_match(client)
    play_on(client, table_id)
    stack.up()
    assert archived_ids(stack, [table_id]) == [table_id]


def test_the_database_takes_a_new_secret(stack, client):
    secret = stack.secret("CARDHALL_DATABASE_URL")
    stack.compose("down")
    output_of("docker", "volume", "rm", "cardhall-test_database-secrets")
    stack.up()
    assert stack.secret("CARDHALL_DATABASE_URL") != secret
    assert archived_match(stack, client)
