# python3 vtk-figure.py scatter|surface IN WIDTH HEIGHT OUT: the figure of processes/draw-figure.js, in VTK.
# Only the modules that are used are imported, and the arrays are not copied more than VTK needs.
import sys

import numpy as np
import vtkmodules.vtkRenderingFreeType
import vtkmodules.vtkRenderingOpenGL2
from vtkmodules.util.numpy_support import numpy_to_vtk, numpy_to_vtkIdTypeArray
from vtkmodules.vtkCommonCore import vtkLookupTable, vtkPoints
from vtkmodules.vtkCommonDataModel import vtkCellArray, vtkPolyData
from vtkmodules.vtkIOImage import vtkPNGWriter
from vtkmodules.vtkRenderingAnnotation import vtkCubeAxesActor, vtkScalarBarActor
from vtkmodules.vtkRenderingCore import vtkActor, vtkPolyDataMapper, vtkRenderer, vtkRenderWindow, vtkWindowToImageFilter

kind, source, width, height, output = sys.argv[1:]
numbers = np.fromfile(source, dtype=np.float32)
data, points, cells = vtkPolyData(), vtkPoints(), vtkCellArray()
if kind == "scatter":
    x, y, z, values = numbers.reshape(4, -1)
    corners = np.arange(len(x))
    cells.SetData(numpy_to_vtkIdTypeArray(np.arange(len(x) + 1), deep=True), numpy_to_vtkIdTypeArray(corners))
    data.SetVerts(cells)
else:
    side = round(len(numbers) ** 0.5)
    x, y = (each.ravel() for each in np.meshgrid(*[np.linspace(-3, 3, side, dtype=np.float32)] * 2))
    z = values = numbers
    first = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
    corners = np.column_stack([first, first + 1, first + side + 1, first + side]).ravel()
    cells.SetData(numpy_to_vtkIdTypeArray(np.arange(0, len(corners) + 1, 4), deep=True), numpy_to_vtkIdTypeArray(corners))
    data.SetPolys(cells)
positions = np.column_stack([x, y, z])
points.SetData(numpy_to_vtk(positions))
data.SetPoints(points)
data.GetPointData().SetScalars(numpy_to_vtk(values))

colors = vtkLookupTable()
colors.SetHueRange(0.667, 0)
mapper = vtkPolyDataMapper()
mapper.SetInputData(data)
mapper.SetLookupTable(colors)
mapper.SetScalarRange(values.min(), values.max())
mapper.InterpolateScalarsBeforeMappingOn()
actor = vtkActor()
actor.SetMapper(mapper)

renderer = vtkRenderer()
renderer.SetBackground(0.3, 0.3, 0.3)
camera = renderer.GetActiveCamera()
camera.SetPosition(-0.52, -0.75, 0.41)
camera.SetViewUp(0, 0, 1)
axes = vtkCubeAxesActor()
axes.SetBounds(data.GetBounds())
axes.SetCamera(camera)
axes.SetGridLineLocation(axes.VTK_GRID_LINES_FURTHEST)
axes.DrawXGridlinesOn()
axes.DrawYGridlinesOn()
axes.DrawZGridlinesOn()
bar = vtkScalarBarActor()
bar.SetLookupTable(colors)
for each in (actor, axes, bar):
    renderer.AddViewProp(each)
renderer.ResetCamera()

window = vtkRenderWindow()
window.SetSize(int(width), int(height))
window.SetMultiSamples(4)
window.SwapBuffersOff()
window.AddRenderer(renderer)
window.Render()
image = vtkWindowToImageFilter()
image.SetInput(window)
# By default the filter would draw the scene a second time.
image.ShouldRerenderOff()
image.ReadFrontBufferOff()
writer = vtkPNGWriter()
writer.SetFileName(output)
writer.SetInputConnection(image.GetOutputPort())
writer.Write()
