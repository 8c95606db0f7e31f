"""Experiments: many seeded trials of draw, fit and score, summed up in a Report."""

from slt_gui.core.experiments.base import Experiment
from slt_gui.core.experiments.catalogue import EXPERIMENTS, experiment
from slt_gui.core.experiments.running import (
    improving_reports,
    run_experiment,
    trial_distribution,
    trial_sample,
)

__all__ = [
    "EXPERIMENTS",
    "Experiment",
    "experiment",
    "improving_reports",
    "run_experiment",
    "trial_distribution",
    "trial_sample",
]
