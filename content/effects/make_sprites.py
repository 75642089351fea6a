#!/usr/bin/env python3
"""Draws the sprite sheets beside this file. Needs only ImageMagick's `convert`."""

import math
import pathlib
import random
import subprocess

CELL = 64
random.seed(7)
LATTICE = [[random.random() for _ in range(64)] for _ in range(64)]


def step(low, high, x):
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def noise(x, y):
    i, j = math.floor(x), math.floor(y)
    u, v = step(0, 1, x - i), step(0, 1, y - j)
    rows = [LATTICE[(j + n) % 64] for n in (0, 1)]
    top, bottom = (row[i % 64] * (1 - u) + row[(i + 1) % 64] * u for row in rows)
    return top * (1 - v) + bottom * v


def billow(x, y, frame):
    return sum(noise(x * 2**n + 11 * frame + 5 * n, y * 2**n + 7 * frame) / 2**n for n in range(1, 5)) / 0.9375


def density(x, y, frame):
    radius = math.hypot(x, y)
    return step(0.95, 0.25, radius + 0.9 * (billow(x, y, frame) - 0.5)) * step(1, 0.8, radius)


# Each gives brightness and alpha at a point from -1 to 1. Those of light are black where they are clear.


def smoke(x, y, frame):
    relief = billow(x, y, frame) - billow(x - 0.1, y - 0.1, frame)
    return 0.75 + 1.1 * relief - 0.15 * y, density(x, y, frame)


def flame(x, y, frame):
    heat = density(x, y, frame) * (0.3 + 1.1 * billow(x * 1.3, y * 1.3, frame + 4))
    return heat, heat


def glow(x, y, _):
    radius = math.hypot(x, y)
    light = (0.9 * math.exp(-30 * radius**2) + 0.5 * math.exp(-4 * radius**2)) * step(1, 0.6, radius)
    return light, light


def star(x, y, _):
    rays = sum(math.exp(-26 * abs(a)) * step(1, 0, abs(b)) for a, b in ((x, y), (y, x)))
    light = 1.4 * rays + glow(x * 1.6, y * 1.6, 0)[0]
    return light, light


def ring(x, y, _):
    radius = math.hypot(x, y)
    light = step(0.5, 0.9, radius) ** 3 * step(0.98, 0.9, radius)
    return light, light


def streak(x, y, _):
    light = 1.3 * math.exp(-90 * y * y) * step(1, 0.1, abs(x))
    return light, light


def write(paint, frames):
    texels = bytearray()
    for row in range(CELL):
        for column in range(CELL * frames):
            x, y = ((2 * (n % CELL) + 1) / CELL - 1 for n in (column, row))
            texels += bytes(round(255 * min(max(value, 0), 1)) for value in paint(x, y, column // CELL))
    file = pathlib.Path(__file__).with_name(paint.__name__ + ".png")
    size = f"{CELL * frames}x{CELL}"
    subprocess.run(["convert", "-size", size, "-depth", "8", "graya:-", "-strip", file], input=texels, check=True)


for sheet in ((smoke, 4), (flame, 4), (glow, 1), (star, 1), (ring, 1), (streak, 1)):
    write(*sheet)
