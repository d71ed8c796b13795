"""What the arena offers, one fact a line, so that an addition only adds lines.

To list a new release: python -m tests.released.surface tests/released/VERSION/surface
"""

import ast
import importlib
import inspect
import re
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Protocol

import typer
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto

from arena.cli.app import build_app
from arena.web.app import create_app
from arena.wire import bot_pb2
from tests.support import arena

PACKAGES = ("arena.sdk", "arena.rl", "arena.king", "arena.plugins", "arena.plugins.conformance")
SPECIAL = ("__call__", "__contains__", "__getitem__", "__iter__", "__len__")


def python():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            path, thing = f"{package.__name__}.{name}", getattr(package, name)
            yield path
            if inspect.isclass(thing):
                yield from _class(path, thing)
            elif inspect.isfunction(inspect.unwrap(thing)):
                yield from _parameters(path, thing)


def _class(path, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("arena.")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    if names & {"__init__", "__new__"} and Protocol not in cls.__bases__:
        yield from _parameters(path, cls)
    for name in names.union(*map(_set_on_self, ours)):
        if not name.startswith("_") or name in SPECIAL:
            member = getattr(cls, name, None)
            yield f"{path}.{name}"
            if inspect.isfunction(member) or inspect.ismethod(member):
                yield f"{path}.{name}()"
                yield from _parameters(f"{path}.{name}", member)
    for name in getattr(cls, "__abstractmethods__", ()):
        yield f"{path}.{name} is required"


def _set_on_self(cls):
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls)))):
        stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if stored and ast.unparse(node.value) == "self":
            yield node.attr


def _parameters(path, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, p in enumerate(parameters, 1):
        if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            yield f"{path}({'*' if p.kind is p.VAR_POSITIONAL else '**'})"
            continue
        yield f"{path}({p.name}) is {'required' if p.default is p.empty else 'optional'}"
        if p.kind is not p.KEYWORD_ONLY:
            yield f"{path}({p.name}) comes at {place}"
        if p.kind is not p.POSITIONAL_ONLY:
            yield f"{path}({p.name}) may be named"


def commands(command=None, path="arena"):
    command = command or typer.main.get_command(build_app())
    yield path
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    for p in command.params:
        if p in arguments:
            names = [f"argument {arguments.index(p) + 1}"]
        else:
            names = [*p.opts, *p.secondary_opts]
        for name in names:
            yield f"{path} {name} is {'required' if p.required else 'optional'}"
            yield f"{path} {name} takes {'no' if getattr(p, 'is_flag', False) else 'a'} value"
            if p.multiple or p.nargs == -1:
                yield f"{path} {name} may be repeated"
            if p.envvar:
                yield f"{path} {name} reads {p.envvar}"
            for choice in _choices(p):
                yield f"{path} {name} may be {choice}"
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def _choices(parameter):
    """Typer has kept them in two places."""
    if hasattr(parameter, "type_descriptor"):
        return parameter.type_descriptor.choices or ()
    return getattr(parameter.type, "choices", ())


def routes():
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Path(folder, "arena.db"))
    for route in app.routes:
        # Newer FastAPI keeps an included router whole, where older FastAPI copied its routes.
        for one in getattr(route, "effective_route_contexts", lambda route=route: [route])():
            for method in getattr(one, "methods", None) or ["GET"]:
                yield f"{method} {re.sub(r'{[^}]*}', '{}', one.path)}"


def plugins():
    plugin = ""
    for row in arena("plugins", env={"COLUMNS": "200"}).stdout.splitlines():
        cells = re.split(r" {2,}", row.rstrip())
        if len(cells) == 4 and cells[1] != "Provides":
            plugin = cells[0] or plugin
            yield f"{plugin} offers the {cells[1]} {cells[2]}"


def protocol():
    file = FileDescriptorProto.FromString(bot_pb2.DESCRIPTOR.serialized_pb)
    for service in file.service:
        for call in service.method:
            sends = "stream " * call.client_streaming + call.input_type
            gets = "stream " * call.server_streaming + call.output_type
            yield f"{file.package}.{service.name}/{call.name}({sends}) returns {gets}"
    yield from _definitions(file.package, file.message_type, file.enum_type)


def _definitions(path, messages, enums):
    for enum in enums:
        yield from (f"{path}.{enum.name}.{value.name} = {value.number}" for value in enum.value)
    for message in messages:
        name = f"{path}.{message.name}"
        yield name
        for field in message.field:
            kind = field.type_name or FieldDescriptorProto.Type.Name(field.type)[5:].lower()
            if field.label == field.LABEL_REPEATED:
                kind = f"repeated {kind}"
            if field.HasField("oneof_index"):
                kind += f" in {message.oneof_decl[field.oneof_index].name}"
            yield f"{name}.{field.name} = {field.number}: {kind}"
        yield from _definitions(name, message.nested_type, message.enum_type)


LISTINGS = {listing.__name__: listing for listing in (python, commands, routes, plugins, protocol)}


def broken(now, then):
    """What is required may become optional, but nothing that was there may require more."""
    now, then = set(now), set(then)
    gone = [line for line in then - now if line.replace("is required", "is optional") not in now]
    owner = re.compile(r"(.*?)(\(\w+\)| -\S+| argument \d+|\.\w+) is required")
    demands = [line for line in now - then if (m := owner.fullmatch(line)) and m[1] in then]
    return sorted([f"gone: {line}" for line in gone] + [f"new: {line}" for line in demands])


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True, exist_ok=True)
    for name, listing in LISTINGS.items():
        text = "".join(f"{line}\n" for line in sorted(set(listing())))
        (target / f"{name}.txt").write_text(text, "utf-8", newline="\n")
