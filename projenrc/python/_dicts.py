"""Turns every dict that stands for a struct into that struct, before a call leaves Python.

jsii does this only for a dict that is directly a prop. One in a list or a map reaches Node as it is, where each key
that is not a prop's name in TypeScript is dropped without a word.
"""

import collections.abc
import datetime
import difflib
import enum
import functools
import inspect
import typing

_SINGLE_VALUES = (type(None), str, int, float, datetime.datetime)
_JSII_MARKS = ("__jsii_type__", "__jsii_ifaces__", "__jsii_ref__")
_hints_of = functools.lru_cache(maxsize=None)(typing.get_type_hints)


def accept_dicts(module):
    """Wraps the constructors and methods of a generated module's classes. `module` is its globals()."""
    for cls in list(module.values()):
        if not isinstance(cls, type) or cls.__module__ != module["__name__"]:
            continue
        if _is_struct(cls) or issubclass(cls, enum.Enum) or getattr(cls, "_is_protocol", False):
            continue
        for name, member in list(vars(cls).items()):
            if isinstance(member, classmethod):
                wrapped = classmethod(_converting(member.__func__))
                vars(wrapped).update(vars(member))
                setattr(cls, name, wrapped)
            elif inspect.isfunction(member):
                setattr(cls, name, _converting(member))


def _converting(function):
    signature_of = functools.lru_cache(maxsize=None)(lambda: inspect.signature(function))

    @functools.wraps(function)
    def call(*args, **kwargs):
        try:
            bound = signature_of().bind(*args, **kwargs)
        except TypeError:
            # Python's own message names the function too.
            bound = None
        if bound is None:
            return function(*args, **kwargs)
        for name, value in bound.arguments.items():
            if not isinstance(value, _SINGLE_VALUES) and name in _hints_of(function):
                hint = _hints_of(function)[name]
                is_variadic = bound.signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
                bound.arguments[name] = _converted(value, typing.Sequence[hint] if is_variadic else hint, name)
        return function(*bound.args, **bound.kwargs)

    return call


def _is_struct(cls):
    return isinstance(cls, type) and "__jsii_name_mapping__" in vars(cls)


def _converted(value, hint, path):
    """Returns a value as jsii needs it. One that does not fit its type is left for jsii's own check to refuse."""
    if isinstance(value, _SINGLE_VALUES):
        return value
    own = next(filter(_is_struct, type(value).__mro__), None)
    if own:
        return _struct(own, {name: getattr(value, name) for name in own.__jsii_name_mapping__}, path)

    choices = typing.get_args(hint) if typing.get_origin(hint) is typing.Union else (hint,)
    is_any = typing.Any in choices

    def item_hint(collection):
        found = (typing.get_args(each)[-1] for each in choices if typing.get_origin(each) is collection)
        return next(found, typing.Any if is_any else None)

    if isinstance(value, collections.abc.Mapping):
        struct = next(filter(_is_struct, choices), None)
        if struct:
            return _struct(struct, value, path)
        inner = item_hint(collections.abc.Mapping)
        return {key: _converted(item, inner, f"{path}[{key!r}]") for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        inner = item_hint(collections.abc.Sequence)
        return [_converted(item, inner, f"{path}[{index}]") for index, item in enumerate(value)]
    if is_any and not any(hasattr(value, mark) for mark in _JSII_MARKS):
        # jsii would pass an empty object, or fail without saying where.
        raise TypeError(f"{path}: a {type(value).__name__} cannot be written as JSON.")
    return value


def _plain(key):
    """What `provider_id`, `providerId` and `providerID` have in common."""
    return str(key).replace("_", "").lower()


def _struct(struct, given, path):
    props = struct.__jsii_name_mapping__
    by_plain_name = {_plain(name): name for name in props}
    hints = _hints_of(struct.__init__)
    keys, values = {}, {}
    for key, value in given.items():
        name = key if key in props else by_plain_name.get(_plain(key))
        if name is None:
            similar = difflib.get_close_matches(str(key), props, n=1)
            advice = f"Did you mean {similar[0]!r}?" if similar else f"It has {', '.join(props)}."
            raise TypeError(f"{path}: {struct.__name__} has no key {key!r}. {advice}")
        if name in keys:
            raise TypeError(f"{path}: {keys[name]!r} and {key!r} are the same key. Keep one.")
        keys[name] = key
        values[name] = _converted(value, hints[name], f"{path}.{key}")
    try:
        return struct(**values)
    except TypeError as error:
        raise TypeError(f"{path}: {error}") from None
