"""Build the API reference from the docstrings: sphinx-build -W docs/api build/api"""

from importlib import metadata

project = "multiseg"
release = metadata.version(project)
extensions = ["sphinx.ext.autodoc", "sphinx.ext.napoleon"]
default_role = "literal"
napoleon_google_docstring = False
napoleon_use_ivar = True
autodoc_typehints = "none"
autodoc_member_order = "bysource"
# Every name in a package's `__all__`, without what scikit-learn and Python give all classes.
autodoc_default_options = {
    "members": True,
    "imported-members": True,
    "inherited-members": "BaseEstimator,_MetadataRequester,_SetOutputMixin,Sequence,tuple,object",
}
