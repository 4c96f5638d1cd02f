"""The program's own code. Its dependency is pip, which comes with Python."""

import fractions

from pip._vendor.packaging.version import Version


def via_standard() -> None:
    for i in range(1, 300):
        fractions.Fraction(i, 7).limit_denominator(3)


def via_dependency() -> None:
    for i in range(300):
        str(Version(f"1.{i}rc1"))


def run() -> None:
    for _ in range(150):
        via_standard()
        via_dependency()
