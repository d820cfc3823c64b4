"""The fields and methods that a program's classes have."""

import ast

from flowdeck.python.names import FUNCTIONS, Project, all_parameters, own_nodes


def class_variable(node: ast.stmt) -> tuple[str, ast.expr | None, ast.expr | None] | None:
    """The name, annotation and value, if this statement of a class body gives a variable."""
    match node:
        case ast.AnnAssign(ast.Name(name), annotation, value):
            return name, annotation, value
        case ast.Assign([ast.Name(name)], value):
            return name, None, value
    return None


def own_attributes(owner: ast.ClassDef) -> dict[str, ast.expr | None]:
    """What the methods store on `self`, each with its annotation if it has one."""
    found: dict[str, ast.expr | None] = {}
    for method in owner.body:
        if isinstance(method, FUNCTIONS) and all_parameters(method.args):
            self_name = all_parameters(method.args)[0].arg
            for node in own_nodes(method.body):
                match node.target if isinstance(node, ast.AnnAssign) else node:
                    case ast.Attribute(ast.Name(base), name, ast.Store()) if base == self_name:
                        found[name] = found.get(name) or getattr(node, "annotation", None)
    return found


class Members:
    def __init__(self, project: Project) -> None:
        self.methods = {project.member_name(name) for name in project.methods}
        self.fields: set[str] = set()
        self.shared: dict[str, str] = {}  # class variables, as the globals that stand for them
        self.muddled: set[str] = set()  # class variables that are also set on objects, or in two classes
        names = {owner.name for owner in project.classes}
        through_class: set[str] = set()
        stored_on_objects: set[str] = set()
        for module in project.modules.values() if names else ():
            for node in module.source.nodes:
                if isinstance(node, ast.Attribute):
                    if isinstance(node.value, ast.Name) and node.value.id in names:
                        through_class.add(node.attr)
                    elif isinstance(node.ctx, ast.Store):
                        stored_on_objects.add(node.attr)
        givers: dict[str, list[tuple[ast.ClassDef, ast.expr | None]]] = {}
        for owner in project.classes:
            self.fields.update(own_attributes(owner))
            for name, _, value in filter(None, map(class_variable, owner.body)):
                givers.setdefault(name, []).append((owner, value))
        for name, places in givers.items():
            # A constant that is only ever read through objects can be a field with a first value.
            plain = all(o.decorator_list or isinstance(v, ast.Constant | None) for o, v in places)
            if plain and name not in through_class:
                self.fields.add(name)
            elif len(places) == 1 and name not in stored_on_objects and not places[0][0].decorator_list:
                self.shared[name] = project.global_name(f"{places[0][0].name}_{name}", reserved=False)
            else:
                self.muddled.add(name)
        self.fields -= self.muddled
        methods = [member for owner in project.classes for member in owner.body if isinstance(member, FUNCTIONS)]
        plain_methods = {m.name for m in methods if [*map(ast.unparse, m.decorator_list)] != ["property"]}
        # A name that is only ever a read-only property can be a method.
        self.properties = project.methods - plain_methods - project.stored_attributes
