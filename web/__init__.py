"""The calculator as a web page: its templates, its Python and the steps that bundle them."""
