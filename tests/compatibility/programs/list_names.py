"""Prints every public name of the Cardhall that is installed, a line each.

The arguments are more Python names to list with their members, as MODULE:NAME. This runs under
every version, so it finds things by their type, wherever they are defined.
"""

import enum
import inspect
import pkgutil
import sys
import typing
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

import typer
from prometheus_client.metrics import MetricWrapperBase
from pydantic_settings import BaseSettings

import cardhall

PACKAGES = ["cardhall_runtime", "cardhall_engine", "cardhall_matchmaker", "cardhall_bots"]
PACKAGES += ["cardhall_local", "cardhall_cli", "cardhall_referee"]
GROUPS = ["console_scripts", "cardhall.games", "cardhall.bots", "cardhall.commands"]
GROUPS += ["cardhall.services"]


def python_names(name, value):
    yield f"python {name}"
    if inspect.isfunction(value):
        yield from parameters(name, value)
    if inspect.isclass(value):
        bases = [each for each in value.__mro__ if each.__module__.startswith("cardhall")]
        members = {key for each in bases for key in (*vars(each), *inspect.get_annotations(each))}
        for member in members:
            if not member.startswith("_") or member == "__init__":
                yield from python_names(f"{name}.{member}", getattr(value, member, None))
        for position, field in enumerate(getattr(value, "__struct_fields__", ())):
            yield f"python {name}({position}: {field})"
        if issubclass(value, BaseException):
            yield from (f"python {name} is a {base.__name__}" for base in value.__mro__)


def parameters(name, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind == parameter.VAR_KEYWORD:
            for keywords in typing.get_args(parameter.annotation):  # Unpack[a TypedDict]
                yield from (f"python {name}({each}=)" for each in keywords.__annotations__)
            continue
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield f"python {name}({position}: {parameter.name})"
        yield f"python {name}({parameter.name}=)"
        if parameter.default is not parameter.empty:
            yield f"python {name}({parameter.name}=) is optional"


def commands(name, command):
    yield f"command {name}"
    for parameter in command.params:
        for flag in (*parameter.opts, *parameter.secondary_opts):
            if flag.startswith("-"):
                yield f"flag {name} {flag}"
        if parameter.envvar:
            yield f"flag {name} ${parameter.envvar}"
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from commands(f"{name} {word}", subcommand)


def game_names(game):
    yield from (f"game {game.id} alias {alias}" for alias in game.aliases)
    yield from (f"game {game.id} for {seats} players" for seats in game.seats)
    for option in game.options:
        yield f"game {game.id} option {option.name}"
        for choice in getattr(option, "choices", ()):
            yield f"game {game.id} option {option.name}={choice}"
    for verb in game.verbs:
        yield from (f"game {game.id} verb {word}" for word in (verb.name, *verb.aliases))
    for kind in ("phases", "zones", "counters", "events", "reasons"):
        yield from (f"game {game.id} {kind} {name}" for name in getattr(game.glossary, kind))


def entry_point_names(entry):
    yield f"entry-point {entry.group} {entry.name}"
    loaded = entry.load()
    if entry.group == "cardhall.games":
        yield from game_names(loaded)
    if entry.group == "cardhall.commands":
        yield from commands(f"cardhall {entry.name}", typer.main.get_command(loaded))
    if entry.group == "cardhall.services":
        yield from parameters(f"service {entry.name}", loaded)


def module_names(name):
    if name.endswith(".__main__"):
        yield f"module {name.removesuffix('.__main__')}"
        return
    if name.endswith(".migrations.env"):  # only Alembic can run it
        return
    module = import_module(name)
    if '__name__ == "__main__"' in Path(module.__file__).read_text(encoding="utf-8"):
        yield f"module {name}"
    for value in vars(module).values():
        if isinstance(value, MetricWrapperBase):
            metric = f"metric {value._name} {value._type}"
            yield from (metric, *(f"{metric} by {label}" for label in value._labelnames))
        elif isinstance(value, enum.EnumType):
            yield from (f"reason {m.name} {m.code.name}" for m in value if hasattr(m, "code"))
        elif inspect.isclass(value) and BaseSettings in value.__mro__:
            yield from (f"setting CARDHALL_{field.upper()}" for field in value.model_fields)


def all_names(references):
    for reference in [*(f"cardhall:{name}" for name in cardhall.__all__), *references]:
        try:
            value = pkgutil.resolve_name(reference)
        except (ImportError, AttributeError):
            continue
        yield from python_names(reference, value)
    for entry in (entry for group in GROUPS for entry in entry_points(group=group)):
        if entry.dist.name == "cardhall":
            yield from entry_point_names(entry)
    yield from commands("cardhall", typer.main.get_command(import_module("cardhall_cli.main").app))
    for package in PACKAGES:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            yield from module_names(module.name)


print(*sorted(set(all_names(sys.argv[1:]))), sep="\n")
