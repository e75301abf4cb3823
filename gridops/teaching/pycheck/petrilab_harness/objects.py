"""Looks inside an object of the learner's own class, without running any of their code."""
from __future__ import annotations

from types import GetSetDescriptorType, MemberDescriptorType
from typing import Any, Dict, Optional

# The module that the learner's file is loaded as.
MODULE = "submission"
# These read a class as type itself does, whatever its metaclass says.
NAMESPACE_OF = vars(type)["__dict__"].__get__
ANCESTORS_OF = vars(type)["__mro__"].__get__


def attributes_of(value: Any) -> Optional[Dict[str, Any]]:
    """Returns None unless the learner's file defines the class. A property is code, so it is left out."""
    kind = type(value)
    if NAMESPACE_OF(kind).get("__module__") != MODULE:
        return None
    attributes: Dict[str, Any] = {}
    for ancestor in reversed(ANCESTORS_OF(kind)):
        namespace = NAMESPACE_OF(ancestor)
        if type(namespace.get("__dict__")) is GetSetDescriptorType:
            attributes.update(namespace["__dict__"].__get__(value))
        if "__slots__" in namespace:
            attributes.update(slots_of(value, namespace))
    return attributes


def slots_of(value: Any, namespace: Dict[str, Any]) -> Dict[str, Any]:
    slots = {}
    for name, member in namespace.items():
        if type(member) is MemberDescriptorType:
            try:
                slots[name] = member.__get__(value)
            except AttributeError:
                pass  # it has no value yet
    return slots
