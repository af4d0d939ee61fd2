"""One line of the results."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    ours: float
    reference: float | None = None
    reference_name: str = ""
    target: str = ""
    met: bool = True

    @classmethod
    def ratio(
        cls,
        name: str,
        ours: float,
        reference: float,
        against: str,
        most: float = 0,
        least: float = 0,
    ) -> "Figure":
        times = ours / reference
        target = (
            f"{times:.3g}x; at most {most:g}x" if most else f"{times:.3g}x; at least {least:g}x"
        )
        return cls(
            name, ours, reference, against, target, times <= most if most else times >= least
        )

    @classmethod
    def within(cls, name: str, value: float, low: float, high: float) -> "Figure":
        return cls(name, value, target=f"{low} to {high}", met=low <= value <= high)

    def __str__(self) -> str:
        beside = "" if self.reference is None else f"{_short(self.reference)} {self.reference_name}"
        verdict = "" if not self.target else "ok" if self.met else "MISSED"
        return f"{self.name:44}{_short(self.ours):>9}  {beside:30}{self.target:24}{verdict}"


def _short(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
