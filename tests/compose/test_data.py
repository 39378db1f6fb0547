import pytest

from tests.compose.stack import output_of
from tests.support.playing import assert_finished_with, play_on, start_match

pytestmark = [pytest.mark.compose, pytest.mark.timeout(900)]


def test_a_match_is_resumed_after_down_and_up(stack, client):
    table_id = start_match(client)
    receipts = play_on(client, table_id, moves=2)
    secret = stack.secret("CARDHALL_ADMIN_SECRET")
    stack.compose("down")
    stack.up()
    assert_finished_with(client, table_id, receipts + play_on(client, table_id))
    assert stack.secret("CARDHALL_ADMIN_SECRET") == secret


def test_a_backup_is_restored_only_whole_and_only_into_an_empty_volume(stack, client, tmp_path):
    backup, cut_off = tmp_path / "my backup.rdb", tmp_path / "cut-off.rdb"
    table_id = start_match(client)
    receipts = play_on(client, table_id, moves=2)
    secret = stack.secret("CARDHALL_ADMIN_SECRET")
    output_of("deploy/backup.sh", backup)
    cut_off.write_bytes(backup.read_bytes()[:-20])
    assert "not empty" in output_of("deploy/restore.sh", backup, check=False).stderr
    assert output_of("deploy/restore.sh", "--check", backup, check=False).returncode == 0
    empty = tmp_path / "empty.rdb"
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
