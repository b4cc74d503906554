"""List and download StatsBomb's open data."""

DEFAULT_URL = "https://raw.githubusercontent.com/hudl/open-data/master/data"

TERMS = """\
This data belongs to StatsBomb, and using it binds you to its user agreement. In short:
  - Credit StatsBomb, with its logo, in any analysis that you publish.
  - No commercial use, of the data or of analysis made from it.
  - No redistribution: do not pass the data on, sell it or alter it.
Read the agreement at https://github.com/hudl/open-data
StatsBomb also asks you to register at https://www.statsbomb.com/resource-centre"""
