"""How different two colours look, to people with and without colour blindness."""

from math import dist

# Normal vision, then full protanopia, deuteranopia and tritanopia as Machado, Oliveira and
# Fernandes (2009) model them. Each acts on linear RGB.
VISIONS = (
    ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
)
TO_XYZ = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)  # white is 1


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def lab(colour, vision):
    linear = [v / 3294.6 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in colour]
    xyz = times(TO_XYZ, times(vision, linear))
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def least_difference(one, other):
    """Return the CIE76 distance for whoever sees them as most alike. About 2 can just be seen."""
    return min(dist(lab(one, vision), lab(other, vision)) for vision in VISIONS)
