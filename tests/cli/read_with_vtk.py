"""Prints as JSON all that VTK reads from a result file. Exits with 77 if there is no VTK 9.3 or later."""

import json
import sys

try:
    from vtkmodules.vtkCommonCore import vtkVersion
    from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline
    from vtkmodules.vtkIOHDF import vtkHDFReader
except ImportError:
    sys.exit(77)
if (vtkVersion.GetVTKMajorVersion(), vtkVersion.GetVTKMinorVersion()) < (9, 3):
    sys.exit(77)


def rows(array):
    return [array.GetTuple(i) for i in range(array.GetNumberOfTuples())]


def cell(grid, i):
    found = grid.GetCell(i)
    return [found.GetCellType(), *map(found.GetPointId, range(found.GetNumberOfPoints()))]


reader = vtkHDFReader()
reader.SetFileName(sys.argv[1])
reader.UpdateInformation()
frames = []
for time in reader.GetOutputInformation(0).Get(vtkStreamingDemandDrivenPipeline.TIME_STEPS()):
    reader.UpdateTimeStep(time)
    grid = reader.GetOutput()
    cells = [cell(grid, i) for i in range(grid.GetNumberOfCells())]
    frame = {"time": time, "points": rows(grid.GetPoints().GetData()), "cells": cells}
    for kind, data in (("PointData", grid.GetPointData()), ("CellData", grid.GetCellData())):
        frame[kind] = {data.GetArrayName(i): rows(data.GetArray(i)) for i in range(data.GetNumberOfArrays())}
    frames.append(frame)
print(json.dumps(frames))
