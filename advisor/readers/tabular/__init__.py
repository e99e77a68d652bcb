"""Any saved table as typed columns: delimited text, JSON or a workbook."""
