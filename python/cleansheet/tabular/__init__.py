"""Read and write user-supplied tables: CSV with any delimiter, Excel workbooks and Parquet.

COLUMNS = ("component", ("weight", "share"))     # Required columns. A tuple lists the aliases of one column.
has_columns(head, COLUMNS)                       # For `Provider.can_read`.
table = read_table(content, COLUMNS)
weights = table.read_numbers("weight", "share", low=0, required=True)
table.fill_down("date")                          # Later reads take a blank cell from above.
minutes = table.optional.read_minutes("minute")  # An invalid cell is null and listed, and its row is kept.
table.note_unread_columns(["comment"])           # After the last read: list any other column, with the nearest name.
table.select_valid_rows({"component": table.read_text("component"), "weight": weights}), table.list_rejections()
"""

from cleansheet.tabular.headers import Columns, has_columns, is_own_output
from cleansheet.tabular.readers import read_file_prefix, read_table
from cleansheet.tabular.table import Table

__all__ = ["Columns", "Table", "has_columns", "is_own_output", "read_file_prefix", "read_table"]
