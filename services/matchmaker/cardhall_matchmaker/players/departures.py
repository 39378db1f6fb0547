"""Players who go: deleted, banned, or guests long away."""

from cardhall_matchmaker.lobbies.lobby import close_hosted, leave_joined
from cardhall_matchmaker.matches.entries import history_of, leaderboard
from cardhall_matchmaker.players.accounts import ACCOUNTS, NAMES, Account, withdraw_tokens
from cardhall_matchmaker.players.directory import list_account, unlist_account
from cardhall_matchmaker.players.look_alikes import update_index
from cardhall_matchmaker.players.names import folded
from cardhall_matchmaker.queue.tickets import withdraw_ticket
from cardhall_matchmaker.storage.chores import Chore
from cardhall_matchmaker.storage.hall import Hall, Transaction
from cardhall_runtime.tokens import Tokens


async def erase(tx: Transaction, account: Account) -> None:
    await _show_out(tx, account)
    tx.remove(ACCOUNTS, account.id)
    unlist_account(tx, account)
    tx.remove(NAMES, folded(account.name))
    await update_index(tx, account.id, old=account.name)
    tx.write("DEL", history_of(account.id).key)
    Chore.EXPIRE_GUEST.cancel(tx, account.id)


async def ban(tx: Transaction, account: Account) -> None:
    await _show_out(tx, account)
    account.banned = True
    list_account(tx, account)


def lift_ban(tx: Transaction, account: Account) -> None:
    for game, skill in account.skills.items():
        leaderboard(game).add(tx, skill.rating, account.id)
    account.banned = False
    list_account(tx, account)


async def expire_guest(hall: Hall, tokens: Tokens, player_id: str) -> None:
    """Erase a guest whose token has expired. Any use of it, at the engine too, puts that off."""

    async def expire(tx: Transaction) -> None:
        account = await tx.get(ACCOUNTS, player_id)
        if not account or account.password_hash:
            Chore.EXPIRE_GUEST.cancel(tx, player_id)
        elif any([await tokens.exists(each) for each in account.tokens]):
            Chore.EXPIRE_GUEST.schedule(tx, player_id, after_ms=tokens.idle_ms // 10)
        else:
            await erase(tx, account)

    await hall.transact(expire)


async def _show_out(tx: Transaction, account: Account) -> None:
    await withdraw_tokens(tx, account, account.tokens)
    await withdraw_ticket(tx, account.id)
    await close_hosted(tx, account.id)
    await leave_joined(tx, account.id)
    for game, skill in account.skills.items():
        leaderboard(game).remove(tx, skill.rating, account.id)
