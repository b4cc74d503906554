"""Decode XML, or its translation to JSON, through dictionaries, so that msgspec structs validate it."""

from collections.abc import Collection
from typing import Any
from xml.etree import ElementTree

import msgspec

from cleansheet.errors import UnreadableFileError
from cleansheet.ingest.providers.typed_json import to_utf8

_MAX_DEPTH = 50


def parse_xml(content: bytes) -> ElementTree.Element:
    """Return the root element of `content`, or raise `UnreadableFileError`."""
    # A byte-order mark overrides the declared encoding, which an editor does not update when it transcodes a file.
    source = content.lstrip() if (utf8 := to_utf8(content)) is content else utf8.decode().lstrip()
    try:
        # Expat does not fetch external entities, and limits entity expansion.
        return ElementTree.fromstring(source)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise UnreadableFileError(f"not valid XML, possibly truncated: {error}") from error


def build_element(tag: str, node: object, depth: int = 0) -> ElementTree.Element:
    """Restore the element that `node` is a JSON translation of, with its `@attributes` and its text in `@value`."""
    if depth > _MAX_DEPTH:
        raise UnreadableFileError(f"the JSON is nested over {_MAX_DEPTH} levels deep")
    element = ElementTree.Element(tag)
    for key, value in (node if isinstance(node, dict) else {"@value": node}).items():
        if key == "@value":
            element.text = _format_scalar(value)
        elif key == "@attributes" and isinstance(value, dict):
            element.attrib.update((name, _format_scalar(item)) for name, item in value.items())
        else:
            children = value if isinstance(value, list) else [value]
            element.extend([build_element(key, child, depth + 1) for child in children if child is not None])
    return element


def decode_element[T](
    root: ElementTree.Element, target_type: type[T], list_tags: Collection[str], wrapper_tags: Collection[str] = ()
) -> T:
    """Decode and validate `root` as `target_type`, or raise `UnreadableFileError`.

    Attributes and children become keys, and an element's text becomes the key `name`. Children with a tag in
    `list_tags` are collected in a list. Those with a tag in `wrapper_tags` are merged into their parent.
    """

    def to_dict(element: ElementTree.Element) -> dict[str, Any]:
        fields: dict[str, Any] = {key: value for key, value in element.items() if value}
        if element.text and (text := element.text.strip()):
            fields.setdefault("name", text)
        for child in element:
            tag = child.tag.rpartition("}")[2]
            if tag in list_tags:
                fields.setdefault(tag, []).append(to_dict(child))
            elif tag in wrapper_tags:
                fields |= to_dict(child)
            else:
                fields[tag] = to_dict(child)
        return fields

    try:
        return msgspec.convert(to_dict(root), target_type, strict=False)
    except (msgspec.ValidationError, AttributeError) as error:
        raise UnreadableFileError(f"missing or invalid value: {error}") from error
    except RecursionError as error:
        raise UnreadableFileError("the XML is nested deeper than the recursion limit") from error


def _format_scalar(value: object) -> str:
    """Return `value` as XML has it. A timestamp is an object, whose `locale` is the local time."""
    if isinstance(value, dict):
        value = value.get("locale")
    return "" if value is None else str(value)
