"""Users' data files.

`read_table` or `table_from_text` gives a `DataTable`; `suggest` chooses its `Columns`; `to_sample` gives
the sample with notes. `read_data` and `read_sample` do all three.
"""

import lazy_loader

# Lazily, so that the window can load the readers one at a time.
__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__, submod_attrs={"reading": ["read_data", "read_test_data"]}
)
