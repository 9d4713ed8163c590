"""The scikit-learn transformer."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin

from ._rows import run_on_rows
from .schema import Basis
from .session import Session

CATALOGUE = Session().call("catalogue", {})
DESCRIPTOR_NAMES = [descriptor["name"] for descriptor in CATALOGUE["descriptors"]]


class AlloyFeaturizer(TransformerMixin, BaseEstimator):
    """Transforms alloy strings, or a DataFrame of alloys, into a matrix of descriptors.

    `features` selects numeric columns of `featurize`; the default is every descriptor. A row that
    cannot be parsed raises AlloyscopeError. The transformer is stateless, so `fit` learns nothing.
    """

    def __init__(
        self,
        features: list[str] | None = None,
        basis: Basis | None = None,
        balance: str | None = None,
    ) -> None:
        self.features = features
        self.basis = basis
        self.balance = balance

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        options = {"basis": self.basis, "balance": self.balance, "errors": "raise"}
        result: pd.DataFrame = run_on_rows("featurize_rows", X, options)
        return np.asarray(result[list(self.get_feature_names_out())], np.float64)

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        return np.array(DESCRIPTOR_NAMES if self.features is None else self.features, object)

    def __sklearn_is_fitted__(self) -> bool:
        return True
