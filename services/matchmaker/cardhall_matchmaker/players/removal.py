"""Deleting and banning players, and expiring idle guests."""

from cardhall_matchmaker.lobbies.stored import close_hosted, leave_joined
from cardhall_matchmaker.matches.stored import history_of, leaderboard
from cardhall_matchmaker.players.accounts import ACCOUNTS, Account
from cardhall_matchmaker.players.directory import list_account, unlist_account
from cardhall_matchmaker.players.name_index import update_index
from cardhall_matchmaker.players.revocations import schedule_revocation
from cardhall_matchmaker.queue.tickets import withdraw_ticket
from cardhall_matchmaker.reviews.stored import remove_reviews_from_redis
from cardhall_matchmaker.storage.jobs import Job
from cardhall_matchmaker.storage.store import Transaction
from cardhall_runtime.tokens import Tokens


async def delete_account(tx: Transaction, account: Account) -> None:
    await _remove_everywhere(tx, account)
    tx.remove(ACCOUNTS, account.id)
    unlist_account(tx, account)
    await update_index(tx, account.id, old=account.name)
    tx.write("DEL", history_of(account.id).key)
    await remove_reviews_from_redis(tx, account.id)
    Job.EXPIRE_GUEST.cancel(tx, account.id)


async def ban(tx: Transaction, account: Account) -> None:
    await _remove_everywhere(tx, account)
    account.banned = True
    list_account(tx, account)


async def lift_ban(tx: Transaction, account: Account) -> None:
    for game, skill in account.skills.items():
        leaderboard(game).add(tx, skill.rating, account.id)
    account.banned = False
    list_account(tx, account)


async def expire_guest(tx: Transaction, tokens: Tokens, player_id: str) -> None:
    """Delete a guest whose token has expired. Using a token at any server renews it."""
    account = await tx.get(ACCOUNTS, player_id)
    if not account or account.password_hash:
        Job.EXPIRE_GUEST.cancel(tx, player_id)
    elif any([await tokens.exists(each) for each in account.tokens]):
        Job.EXPIRE_GUEST.schedule(tx, player_id, after_ms=tokens.idle_ms // 10)
    else:
        await delete_account(tx, account)


async def _remove_everywhere(tx: Transaction, account: Account) -> None:
    await schedule_revocation(tx, account, account.tokens)
    await withdraw_ticket(tx, account.id)
    await close_hosted(tx, account.id)
    await leave_joined(tx, account.id)
    Job.UPDATE_ENTRANT.schedule_if_absent(tx, account.id)
    for game, skill in account.skills.items():
        leaderboard(game).remove(tx, skill.rating, account.id)
