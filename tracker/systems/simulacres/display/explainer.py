"""What the screen and the phones say about a fight of this game."""

from typing import Any

from tracker.engine.explainer import Explainer


class SimulacresExplainer(Explainer[Any]):
    pass
