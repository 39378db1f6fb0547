"""A player's page, as lines of text."""

from collections.abc import Iterator, Sequence

from cardhall.v1.matches_pb2 import GameResults, GetPlayerPageResponse, Match, Opponent
from cardhall_cli.listings import match_line

_BARS = "▁▂▃▄▅▆▇█"
_PLOT_WIDTH = 40


def page_lines(
    page: GetPlayerPageResponse, opponents: Sequence[Opponent], matches: Sequence[Match]
) -> Iterator[str]:
    yield page.player.name + (" (bot)" if page.player.bot else "")
    if page.public_only:
        yield "Only public matches are counted."
    if not (page.games or matches):
        yield "There is no finished match to show."
    if page.games:
        yield from ("", "Matches  Wins  Mean place  Mean total  Rating  Game")
        yield from map(_game_line, page.games)
    for results in page.games:
        if len(ratings := [point.rating for point in results.rating_history]) > 1:
            yield from ("", f"Rating at {results.game}, between {min(ratings)} and {max(ratings)}:")
            yield f"  {ratings[0]} {plot(ratings)} {ratings[-1]}"
    if opponents:
        yield from ("", "Above  Below  Level  Opponent")
        for each in opponents:
            name = f"the server's bots ({each.bot_level})" if each.bot_level else each.name
            yield f"{each.wins:>5}  {each.losses:>5}  {each.ties:>5}  {name}"
    if matches:
        yield from ("", "Latest matches:", *map(match_line, matches))


def plot(values: Sequence[int]) -> str:
    """A bar for each of two or more values, or for an even sample from the first to the last."""
    width, low, high = min(len(values), _PLOT_WIDTH), min(values), max(values)
    sample = (values[column * (len(values) - 1) // (width - 1)] for column in range(width))
    return "".join(
        _BARS[round((each - low) * (len(_BARS) - 1) / (high - low or 1))] for each in sample
    )


def _game_line(results: GameResults) -> str:
    rating = results.rating.rating if results.HasField("rating") else "-"
    means = (results.mean_place, results.mean_total)
    place, total = (f"{each:.1f}" if results.matches else "-" for each in means)
    return (
        f"{results.matches:>7}  {results.wins:>4}  {place:>10}  {total:>10}  {rating:>6}  "
        f"{results.game}"
    )
