"""Figures as plain shapes, which the SVG and PDF writers both draw."""
