"""Rewrites of where a value is kept: in a local variable, a global or an attribute."""

import ast
from collections.abc import Iterator

from labkit.repair.names import Names
from labkit.repair.slips import OWNER, after_the_docstring, declaring
from labkit.repair.source import Function, Patch, Rewrite, Source, blocks, parameters, unique
from labkit.running.scopes import shadowings

LOCAL = "each call was given a variable of its own"
IN_AN_OBJECT = "a value was stored in an object, and not just in a variable"
KEPT = "a line was added that keeps a new object in an attribute"
LINKED = "a new node was linked to the old ones"
OF_EACH_OBJECT = "each object was given a value of its own, in place of one for its class"


def attribute_edits(source: Source, names: Names, function: Function) -> Iterator[Rewrite]:
    """Yield every such rewrite of a function."""
    yield from _own_variables(source, function)
    yield from _outer_variables(source, names, function)
    yield from _stored_in_an_object(source, function)
    if isinstance(source.parent[function], ast.ClassDef):
        yield from _new_object_kept(source, function)
        yield from _new_node_linked(source, names, function)


def class_attribute_edits(source: Source) -> Iterator[Rewrite]:
    """Yield a class with a list or the like made in its constructor, and not in its body."""
    for owner in (node for node in source.nodes if isinstance(node, ast.ClassDef)):
        methods = (node for node in owner.body if isinstance(node, Function))
        constructor = next((one for one in methods if one.name == "__init__"), None)
        for store in owner.body:
            if isinstance(store, ast.Assign) and not isinstance(store.value, ast.Constant):
                patches = _moved_into(source, store, constructor)
                yield source.rewrite(store, OF_EACH_OBJECT, 1, *patches)


def _moved_into(source: Source, store: ast.Assign, constructor: Function | None) -> list[Patch]:
    """Return the patches that move a class attribute into a constructor, which may be new."""
    own = f"self.{source.code(store)}"
    if constructor is None:
        return [source.put(store, f"def __init__(self):\n{source.deeper(store)}{own}")]
    at = after_the_docstring(source, constructor)
    return [source.removal(store), Patch(at, at, f"{source.indent(constructor.body[0])}{own}\n")]


def _attributes(function: Function) -> list[ast.Attribute]:
    return [node for node in ast.walk(function) if isinstance(node, ast.Attribute)]


def _own_variables(source: Source, function: Function) -> Iterator[Rewrite]:
    """Yield the function with an attribute that it sets, or all of them, made a local variable."""
    attributes = _attributes(function)
    stored = unique(source.code(node) for node in attributes if isinstance(node.ctx, ast.Store))
    groups = [[name] for name in stored]
    if len(stored) > 1:
        groups.append(stored)
    for group in groups:
        uses = [node for node in attributes if source.code(node) in group]
        yield source.rewrite(uses[0], LOCAL, 2.5, *(source.put(use, use.attr) for use in uses))


def _outer_variables(source: Source, names: Names, function: Function) -> Iterator[Rewrite]:
    """Yield an assignment to an attribute or a global, in place of one to a local of its name."""
    for local in shadowings(names.outline).values():
        store = local.store
        if source.function(store) is not function:
            continue
        if not local.is_of_an_attribute:
            yield from declaring(source, store, f"global {local.name}", 1 if local.is_lost else 2)
        elif local.is_lost:
            yield source.rewrite(store, OWNER, 1, source.put(store, f"self.{source.code(store)}"))


def _stored_in_an_object(source: Source, function: Function) -> Iterator[Rewrite]:
    """Yield `self.head = ...`, `node.next = ...` or `out[:] = ...`, where a variable was set."""
    stores = [node for node in ast.walk(function) if isinstance(node, ast.Assign)]
    for store in stores:
        target = store.targets[0]
        if not isinstance(target, ast.Name):
            continue
        values = [one.value for one in stores if source.code(one.targets[0]) == target.id]
        places = [one for one in values if isinstance(one, ast.Attribute)]  # that it came from
        places += [one for one in _attributes(function) if source.code(one.value) == target.id]
        texts = unique(source.code(place) for place in places if place is not store.value)
        for text in texts:
            yield source.rewrite(store, IN_AN_OBJECT, 2.5, source.put(target, text))
        if target.id in parameters(function):
            rarity = 1 if isinstance(store.value, ast.List) else 2.5
            yield source.rewrite(store, IN_AN_OBJECT, rarity, source.put(target, f"{target.id}[:]"))


def _new_object_kept(source: Source, method: Function) -> Iterator[Rewrite]:
    """Yield `self.back = node`, or `self.items = longer`, at the end of each block."""
    held = unique(
        source.code(node) for node in _attributes(method) if source.code(node.value) == "self"
    )
    last_statements = [block[-1] for node in ast.walk(method) for block in blocks(node)]
    for name in _made_in(method):
        for last in last_statements:
            if isinstance(last, ast.Return | ast.Raise) or not source.starts_its_line(last):
                continue
            at = source.whole_lines(last)[1]
            for attribute in held:
                patch = Patch(at, at, f"{source.indent(last)}{attribute} = {name}\n")
                yield source.rewrite(last, KEPT, 2, patch)


def _new_node_linked(source: Source, names: Names, method: Function) -> Iterator[Rewrite]:
    """Yield `Node(item, self.top)` for `Node(item, None)`, or else `node.next = self.top`."""
    for store in ast.walk(method):
        match store:
            case ast.Assign([head], ast.Call(args=[_, ast.Constant(value=None) as no_link])):
                yield source.rewrite(store, LINKED, 1.5, source.put(no_link, source.code(head)))
            case ast.Assign(targets=[ast.Attribute() as head], value=ast.Name(id=name)):
                if name not in _made_in(method) or not source.starts_its_line(store):
                    continue
                at = source.whole_lines(store)[0]
                for link in names.links:
                    line = f"{source.indent(store)}{name}.{link} = {source.code(head)}\n"
                    yield source.rewrite(store, LINKED, 1.5, Patch(at, at, line))


def _made_in(method: Function) -> list[str]:
    """Return the variables that get a new node, or a new array."""
    names = []
    for node in ast.walk(method):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name())):
                names.append(name)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.BinOp(left=ast.List())):
                names.append(name)
    return unique(names)
