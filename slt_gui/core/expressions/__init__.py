"""Formulas that users type. They are parsed into small trees and never executed."""

from slt_gui.core.expressions.conditions import Condition, parse_condition
from slt_gui.core.expressions.features import Features, parse_features
from slt_gui.core.expressions.tokens import LONGEST_TEXT, ExpressionError

__all__ = ["LONGEST_TEXT", "Condition", "ExpressionError", "Features", "parse_condition", "parse_features"]
