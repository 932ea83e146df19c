"""Every shipped weight, a folder for each model, and the code that loads and runs them."""

from multiseg.models._network import (
    Network as Network,
    affine as affine,
    logit as logit,
    sigmoid as sigmoid,
)
from multiseg.models._store import (
    Arrays as Arrays,
    load_model as load_model,
    model_folder as model_folder,
    save_model as save_model,
)
