"""What every module's tables are declared with."""

from sqlalchemy import MetaData, String

# Constraints have names, so that a later migration can change them.
metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_name)s_fk",
        "uq": "%(table_name)s_%(column_0_N_name)s_unique",
        "ix": "%(table_name)s_%(column_0_N_name)s_index",
    }
)

# For ids and codes. Both databases then sort them by their bytes, as Redis and Python do.
ID = String().with_variant(String(collation="C"), "postgresql")
