"""The commands for logging in and for changing an account."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from cardhall_cli import console
from cardhall_cli.commands.flags import AsJson, Yes, with_flag_groups
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.requests import Destination

if TYPE_CHECKING:
    from cardhall_cli.account import UserAccount

app = Typer()
changes = Typer(help="Choose a name or a password, or delete your account.")
app.add_typer(changes, name="account")

_FROM_A_PIPE = "Without a terminal, passwords are read from standard input, a line each."


@contextmanager
def _account(where: Destination) -> "Iterator[UserAccount]":
    """The account is not logged in yet, so that no guest is created."""
    from cardhall_cli.account import UserAccount
    from cardhall_cli.servers import reach

    with reach(where) as server:
        yield UserAccount(server)


def _confirm_losing_guest(account: "UserAccount", yes: bool) -> None:
    login = account.saved_login()
    if not login or not login.guest:
        return
    loss = f"The guest {login.name} has no password, so can never log in again."
    if yes or not console.someone_is_typing():
        console.tell(loss)
    elif not console.confirm(f"{loss} Go on?"):
        keep = account.server.command("account", "password")
        raise Failure(f"nothing has changed; to keep that guest, first run: {keep}")


@app.command(epilog=f"{_FROM_A_PIPE}\n\nExample: cardhall login Ada")
@with_flag_groups
def login(
    where: Destination,
    name: Annotated[list[str] | None, Argument(metavar="NAME", hidden=True)] = None,
    yes: Yes = False,
) -> None:
    """Log in with a name and password that you chose elsewhere."""
    with _account(where) as account:
        _confirm_losing_guest(account, yes)
        account.server.warn_before_password()
        if not name and not console.someone_is_typing():
            raise Failure("give your name: cardhall login NAME", BAD_INPUT)
        account.log_in(" ".join(name or [console.ask("Name:")]), console.ask_secret("password"))
        console.tell(f"You are logged in as {account.player.name}.")


@app.command(epilog="Example: cardhall logout")
@with_flag_groups
def logout(where: Destination, yes: Yes = False) -> None:
    """Revoke this computer's login."""
    import cardhall

    with _account(where) as account:
        if not (saved := account.saved_login()):
            console.tell("You are not logged in.")
            return
        _confirm_losing_guest(account, yes)
        with suppress(cardhall.Unauthenticated):
            account.client.with_token(saved.token).log_out()
        account.forget()
        console.tell(f"{saved.name} is logged out.")


@app.command(epilog="Example: cardhall whoami --json")
@with_flag_groups
def whoami(where: Destination, as_json: AsJson = False) -> None:
    """Show your name and ratings."""
    from cardhall_cli.json_form import fields_of

    with _account(where) as account:
        account.ensure_login()
        me = account.client.me()
        if as_json:
            console.show_json(fields_of(me))
            return
        console.show(f"{me.player.name} (guest)" if me.player.guest else me.player.name)
        for each in me.ratings:
            matches = f"{each.matches} {'match' if each.matches == 1 else 'matches'}"
            console.show(f"{each.game}: rated {each.rating} after {matches}")


@changes.command("name", epilog="Example: cardhall account name Ada")
@with_flag_groups
def choose_name(
    name: Annotated[list[str], Argument(metavar="NAME", hidden=True)], where: Destination
) -> None:
    """Choose your name."""
    with _account(where) as account:
        account.ensure_login(announce=False)
        account.save_player(account.client.update_me(name=" ".join(name)))
        console.tell(f"You are now {account.player.name}.")


@changes.command("password", epilog=f"{_FROM_A_PIPE}\n\nExample: cardhall account password")
@with_flag_groups
def choose_password(where: Destination) -> None:
    """Set a password, to log in elsewhere."""
    with _account(where) as account:
        account.ensure_login()
        account.server.warn_before_password()
        current = "" if account.player.guest else console.ask_secret("current password")
        new = console.ask_new_password()
        account.save_player(account.client.update_me(password=new, current_password=current))
        elsewhere = account.server.command("login", account.player.name, for_a_friend=True)
        console.tell(f"Your password is set. To log in elsewhere: {elsewhere}")


@changes.command(epilog=f"{_FROM_A_PIPE}\n\nExample: cardhall account delete")
@with_flag_groups
def delete(where: Destination, yes: Yes = False) -> None:
    """Delete your account, ratings and history."""
    with _account(where) as account:
        if not account.use_saved_login():
            raise Failure("you are not logged in")
        player, password = account.player, ""
        if not (yes or console.confirm(f"Delete {player.name}, ratings and all, for ever?")):
            raise Failure("nothing was deleted: add --yes if you are sure")
        if not player.guest:
            account.server.warn_before_password()
            password = console.ask_secret("password")
        account.client.delete_me(password)
        account.forget()
        console.tell(f"{player.name} is deleted.")
