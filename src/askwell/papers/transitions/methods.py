"""The methods that the paper compares (Section 4.2.1)."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    title: str
    transitions: bool = True  # Cross-entropy on transitions.
    concepts: bool = False  # Cross-entropy on concepts.
    transfer: bool = False  # The energy of Eq. 17.
    typed_tags: bool = False
    recurrent: bool = True


METHODS = {
    "lr": Method("LR", concepts=True, recurrent=False),
    "nnid-jm": Method("NNID-JM", typed_tags=True),
    "ci": Method("CI", transitions=False, concepts=True),
    "cti": Method("CTI"),
    "cocti": Method("coCTI", concepts=True),
    "cocti-mtl": Method("coCTI-MTL", concepts=True, transfer=True),
    # Eq. 16 prints no cross-entropy on concepts, though the text builds on coCTI, which has one.
    "cocti-mtl-eq16": Method("coCTI-MTL, Eq. 16 as printed", transfer=True),
}
