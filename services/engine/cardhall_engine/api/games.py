"""GameService."""

from cardhall.v1 import games_pb2 as pb
from cardhall_engine.api.paging import page_of
from cardhall_engine.bots.installed import InstalledBots
from cardhall_engine.settings import EngineSettings
from cardhall_engine.table.creation import resolve_bot_level
from cardhall_games.registry import all_games, find_game
from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.bot_tasks import LADDER
from cardhall_runtime.calls import Call
from cardhall_text.text import declare
from cardhall_wire.games import game_to_wire

_BOT_LABELS = {level: declare(f"bot.{level}", level) for level in LADDER}


class GameServicer:
    def __init__(self, auth: Authenticator, settings: EngineSettings, bots: InstalledBots) -> None:
        self._auth = auth
        self._settings = settings
        self._bots = bots

    async def list_games(self, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
        self._auth.anonymous(call)
        games = all_games()
        page, token = page_of(len(games), request.page_size, request.page_token, of="games")
        listed = [game_to_wire(game, call.language()) for game in games[page]]
        return pb.ListGamesResponse(games=listed, next_page_token=token)

    async def get_game(self, request: pb.GetGameRequest, call: Call) -> pb.GetGameResponse:
        self._auth.anonymous(call)
        game = find_game(request.game)
        language = call.language()
        seats = request.players or game.default_seats
        in_play = game.rules_in_play(seats, game.settle_options(seats, request.options))
        return pb.GetGameResponse(
            game=game_to_wire(game, language),
            rules_page=language.say_page(game.rules_page),
            rules_in_play=map(language.say, in_play),
        )

    async def list_bot_levels(
        self, request: pb.ListBotLevelsRequest, call: Call
    ) -> pb.ListBotLevelsResponse:
        self._auth.anonymous(call)
        games = [find_game(request.game)] if request.game else all_games()
        levels = [
            pb.BotLevel(name=level, label=call.language().say(_BOT_LABELS.get(level, level)))
            for level in self._settings.bot_levels.split(",")
            if any(self._bots.has(game.id, level) for game in games)
        ]
        default = resolve_bot_level("", self._settings)
        return pb.ListBotLevelsResponse(levels=levels, default_level=default)
