"""YAML and JSON."""

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode

from kolvir.reading.errors import Unusable
from kolvir.reading.node import Node


def read_document(text: str) -> Node:
    try:
        root = YAML(typ="safe", pure=True).compose(text)
    except YAMLError as error:
        raise Unusable(str(error)) from None
    return _node(root, 1)


def _node(yaml: object, line: int) -> Node:
    if isinstance(yaml, ScalarNode):
        return Node(yaml.value, line)
    if isinstance(yaml, MappingNode):
        return Node({k.value: _node(v, k.start_mark.line + 1) for k, v in yaml.value}, line)
    return Node([_node(v, v.start_mark.line + 1) for v in getattr(yaml, "value", [])], line)
