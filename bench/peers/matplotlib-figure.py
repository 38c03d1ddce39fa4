# python3 matplotlib-figure.py scatter|surface IN WIDTH HEIGHT OUT: the figure of processes/draw-figure.js, in matplotlib.
import sys

import numpy as np
from matplotlib.figure import Figure

kind, source, width, height, output = sys.argv[1:]
numbers = np.fromfile(source, dtype=np.float32)
figure = Figure(figsize=(int(width) / 100, int(height) / 100), dpi=100)
axes = figure.add_subplot(projection="3d")
if kind == "scatter":
    x, y, z, values = numbers.reshape(4, -1)
    # Square markers with no outline and no fading are the quickest that can each have a colour.
    plot = axes.scatter(x, y, z, c=values, s=1, marker="s", linewidths=0, depthshade=False)
else:
    side = round(len(numbers) ** 0.5)
    x, y = np.meshgrid(*[np.linspace(-3, 3, side)] * 2)
    # By default only 50 rows and 50 columns would be drawn.
    plot = axes.plot_surface(x, y, numbers.reshape(side, side), rcount=side, ccount=side, cmap="viridis", linewidth=0, antialiased=False)
figure.colorbar(plot)
figure.savefig(output)
