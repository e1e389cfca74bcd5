"""Draws the charts of a version's Charts page, which sections/charts.py puts together.

Start with chart.py, which says what a chart holds, and figures.py, which has the parts for Plotly. Each other module
has a function `charts`, which yields those of one question, and none where the publication has no data for it.
"""
