"""Rectangles, quadrants, squares, trees and the grid."""
