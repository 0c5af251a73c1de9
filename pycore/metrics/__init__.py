"""Every metric, declared once."""

from pycore.metrics.metric import Metric

__all__ = ["Metric"]
